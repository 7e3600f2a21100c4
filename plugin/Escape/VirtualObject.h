// A new object, of a class whose shape is known, and how to do without it.
#pragma once

#include "Escape/Life.h"
#include "Escape/Shape.h"

namespace objcfast {

class VirtualObject {
public:
  VirtualObject(llvm::CallBase &Create, const Shape &Form, const MethodTable &Methods);

  const Life &life() const { return Found; }

  /// By how many bytes the code would grow, or shrink.
  int growth() const;

  /// Keeps its ivars in a local variable, and allocates it only where it escapes.
  void remove();

private:
  /// Bytes of the object that are written while it is virtual. They have no type if they are many.
  struct Field {
    uint64_t Offset, Size;
    llvm::Type *Held;

    bool operator==(const Field &Other) const {
      return Offset == Other.Offset && Size == Other.Size && Held == Other.Held;
    }
  };

  void study();
  void collectUses(llvm::Value &Address);
  Role roleOf(const llvm::Use &Each) const;
  std::optional<Field> fieldAt(const llvm::Use &Address) const;
  llvm::SmallVector<Field> writtenFields() const;

  llvm::Value *inImage(llvm::IRBuilderBase &Builder, uint64_t Offset) const;
  llvm::Value *allocate(llvm::Instruction &Before, References Held) const;
  void die(llvm::CallBase &Release) const;
  void replaceGuard(llvm::CallBase &Test) const;
  void doWithout(llvm::Instruction &User) const;

  llvm::CallBase &Create;
  const Shape &Form;
  const MethodTable &Methods;
  Subject Followed;
  Life Found;
  llvm::SmallVector<llvm::Instruction *> Addresses; ///< Each after the one that it is within.
  llvm::SmallVector<Field> Written;
  llvm::AllocaInst *Image = nullptr;
};

} // namespace objcfast
