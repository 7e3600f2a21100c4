// A new object, of a class whose shape is known, and how to do without it.
#pragma once

#include "Escape/Life.h"
#include "Escape/Shape.h"

namespace objcfast {

/// New objects of one class, and the phis that merge only those. They go or stay together.
struct Family {
  llvm::SmallVector<llvm::Instruction *, 1> Members; ///< The first is a creation.
  const Shape *Form;
};

/// One member of a family.
class VirtualObject {
public:
  VirtualObject(llvm::Instruction &Origin, const Family &Kin, const MethodTable &Methods);

  const Life &life() const { return Found; }

  /// By how many bytes the code would grow, or shrink.
  int growth() const;

  /// Keeps the members' ivars in local variables, and allocates each only where it escapes.
  static void remove(const Family &Kin, const MethodTable &Methods);

private:
  /// Bytes of the object that are written while it is virtual. They have no type if they are many.
  struct Field {
    uint64_t Offset, Size;
    llvm::Type *Held;

    bool operator==(const Field &) const = default;
  };

  void collectUses(llvm::Value &Address);
  Role roleOf(const llvm::Use &Each) const;
  std::optional<Field> fieldAt(const llvm::Use &Address) const;
  void noteWrittenFields(llvm::SmallVectorImpl<Field> &Fields) const;

  llvm::AllocaInst *newImage() const;
  llvm::Value *loadClass(llvm::IRBuilderBase &Builder) const;
  void copyFields(llvm::IRBuilderBase &Builder, llvm::Value *From, llvm::Value *To) const;
  void start(llvm::Value *Inherited);
  void finish();
  llvm::CallBase *allocate(llvm::Instruction &Before, References Held) const;
  void die(llvm::CallBase &Release) const;
  void replaceGuard(llvm::CallBase &Test) const;
  void doWithout(llvm::Instruction &User) const;

  llvm::Instruction &Origin;
  const Family &Kin;
  const Shape &Form;
  const MethodTable &Methods;
  Subject Followed;
  Life Found;
  llvm::SmallVector<llvm::Instruction *> Addresses; ///< Each after the one that it is within.
  llvm::SmallVector<Field> Written;
  llvm::AllocaInst *Image = nullptr;
};

} // namespace objcfast
