// A new object, of a class whose shape is known, and how to do without it.
#pragma once

#include "Escape/Life.h"
#include "Escape/Shape.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"

namespace objcfast {

/// New objects of one class, and the phis that merge them. They go or stay together.
struct Family {
  llvm::SmallVector<llvm::Instruction *, 1> Members; ///< The first is a creation.
  const Shape *Form;
  const llvm::BlockFrequencyInfo *Frequencies;
  /// How often a member is real, where it may be either.
  double RealShare = 0;
  /// What each member is to begin with, and what one passes to another.
  llvm::DenseMap<const llvm::Instruction *, State> States{};
  llvm::DenseMap<const llvm::Use *, State> Bequests{};
  /// These uses of one member by another need a real object.
  llvm::SmallSetVector<llvm::Use *, 2> Disinherited{};

  [[nodiscard]] State passedBy(const llvm::Use &Incoming) const;
};

/// One member of a family.
class VirtualObject {
public:
  VirtualObject(llvm::Instruction &Origin, const Family &Kin, const MethodTable &Methods);

  const Life &life() const & { return Found; }
  Life life() && { return std::move(Found); }

  /// By how many bytes the code would grow, or shrink.
  int growth() const;

  /// Keeps the members' ivars in local variables, and allocates each only where it escapes.
  /// The family is settled, and each birth on an edge has a block of its own.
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
  llvm::Value *isVirtual(llvm::IRBuilderBase &Builder) const;
  llvm::Value *loadBorn(llvm::IRBuilderBase &Builder) const;
  llvm::Value *either(llvm::Instruction &User, State Was, llvm::Value *Address,
                      llvm::Value *IfVirtual) const;
  double chanceOfVirtual(State Was) const;
  void start();
  void bequeath(const Life::Bequest &Passed, const VirtualObject &Heir) const;
  void finish();
  llvm::CallBase *allocate(llvm::Instruction &Before, References Held) const;
  llvm::CallBase *bear(llvm::Instruction &Before, State Was) const;
  void die(llvm::CallBase &Release, State Was) const;
  void replaceGuard(llvm::CallBase &Test, State Was) const;
  void doWithout(llvm::Instruction &User, State Was);

  llvm::Instruction &Origin;
  const Family &Kin;
  const Shape &Form;
  const MethodTable &Methods;
  Subject Followed;
  Life Found;
  llvm::SmallVector<llvm::Instruction *> Addresses; ///< Each after the one that it is within.
  llvm::SmallVector<Field> Written;
  llvm::AllocaInst *Image = nullptr;
  /// The real object, which is nil while the flag says that it is virtual.
  llvm::AllocaInst *Born = nullptr, *Flag = nullptr;
  /// For a phi. Phis may swap their objects, so nothing is copied straight into the above.
  llvm::AllocaInst *InheritedImage = nullptr, *InheritedFlag = nullptr;
  /// An address of its own, with an isa.
  llvm::AllocaInst *StandIn = nullptr;
};

} // namespace objcfast
