// Follows something that a function makes, an object or a pool, to where it is first needed for
// real. Up to there it is *virtual*. Where paths join it stays so only if it is on all of them,
// with the same count.
//
//   %v = create               virtual, 1 reference
//   retain %v                 virtual, 2
//   br %rare, %a, %b
// a:                          it is made here, with 2 references
//   call @keep(%v)
// b:
//   release %v                virtual, 1
//   release %v                it dies without having been made
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace objcfast {

/// What an instruction does with it.
enum class Role { Looks, Retains, Releases, Owns, HandsOver, Escapes };

struct References {
  int Count = 1;
  int Owned = 0; ///< How many of them the ownership analysis would take for the function's own.
};

struct Life {
  struct Birth {
    llvm::Instruction *Before;
    /// If not negative, it is on the edge to this successor of the branch in `Before`.
    int Successor;
    References Held;
  };

  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Live; ///< At their start.
  llvm::SmallVector<Birth> Births;
  llvm::SmallVector<llvm::Instruction *> Virtual; ///< The users that find it virtual.
  llvm::SmallVector<llvm::CallBase *> Deaths;     ///< The releases among them that are the last.
  /// The heirs that cannot be: on their edge it is real, or is still needed under its own name.
  llvm::SmallVector<llvm::PHINode *> Disinherited;
};

struct Subject {
  using Test = bool (*)(const llvm::Instruction &);

  explicit Subject(llvm::Instruction &Origin, Test IsDisturbedBy = nullptr)
      : Origin(&Origin), IsDisturbedBy(IsDisturbedBy) {}

  llvm::Instruction *Origin;
  /// Other instructions that need it to be real.
  Test IsDisturbedBy;
  /// Its uses by phis that are virtual too, and take over its only reference.
  llvm::SmallVector<llvm::Use *> Heirs;
  /// The other uses of it, and of addresses within it.
  llvm::SmallVector<llvm::Use *> Uses;
  /// For each of their users but the phis.
  llvm::SmallDenseMap<const llvm::Instruction *, Role, 8> Roles;
};

Life follow(const Subject &Followed);

/// Gives each birth on an edge a block of its own. Returns false if all have one.
bool splitEdges(const Life &Found);

/// Has the uses that are not virtual read what the births store in the variable.
void useWhatIsBorn(const Subject &Followed, const Life &Found, llvm::AllocaInst &Variable);

} // namespace objcfast
