// The ownership analysis: who keeps each object alive at each point of a function.
//
// A retain is not made where it stands. It is deferred until code may run that could free the
// object, and a release that comes first cancels it:
//
//                       owned  deferred
//   retain %a             1       1
//   call @unknown()       1       0      it is made here, for nothing else keeps %a alive
//   retain %a             2       1
//   call @unknown()       2       1      the first one keeps it alive
//   release %a            1       0      cancelled
//   release %a            0       0      made
//
// Where a path that has made a retain joins one that has not, a flag remembers which it was. The
// release is then made only if the flag is set, and the retain only if it is not.
//
// No release is ever made earlier or later, so each object dies when it would have without this.
//
// Invariant: an object's real count is the count that the source gives it, less what is deferred
//   under all of its names. `Owned` over all its names never exceeds the references that the
//   function has, deferred ones included.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstrTypes.h"

namespace objcfast {

/// What the analysis has decided. Nothing has been changed yet.
struct CountingPlan {
  struct Place {
    /// The second is the branch that is put around one of the conditional releases.
    enum { Before = -1, Within = -2 };

    llvm::Instruction *At;
    /// One of the above, or the edge to this successor of the branch in `At`.
    int Successor = Before;
  };
  struct Retain {
    llvm::Value *Object;
    Place Where;
    bool IsUnlessMade;
  };
  /// At one place, all flags are read before any is set.
  struct Flag {
    llvm::Value *Object;
    Place Where;
    llvm::Value *Like; ///< True, false, or the name whose flag is copied.
  };
  struct ConditionalRelease {
    llvm::CallBase *Call;
    bool IsIfMade; ///< Otherwise it is made unless the object is nil.
  };
  struct Skip {
    llvm::CallBase *Call;
    llvm::Instruction *Before; ///< A cancelled release may overtake others that are made.
  };

  llvm::SmallVector<Skip> Skipped;
  llvm::SmallVector<Retain> Retains;
  llvm::SmallVector<Flag> Flags;
  llvm::SmallVector<ConditionalRelease> Conditional;
  /// For each name that has a flag.
  llvm::DenseMap<const llvm::Value *, double> ChanceOfMade;
  /// The arguments of calls to which the function has a real reference throughout.
  llvm::SmallVector<llvm::Use *> Held;
  /// The parameters for which the function has either no reference or one, which it never gives
  /// away. A caller's own reference could stand in for that.
  llvm::SmallSetVector<llvm::Argument *, 4> Borrowable;
};

/// What is assumed of a conditional release.
inline constexpr double ChanceOfRelease = 0.5;

CountingPlan planCounting(llvm::Function &F, const llvm::DominatorTree &Dominators,
                          const llvm::BlockFrequencyInfo &Frequencies);

/// The operands of which the instruction may take over one reference.
llvm::SmallVector<llvm::Value *, 4> mayConsume(llvm::Instruction &I);

/// At the start of the block, before its phis.
bool isAvailableIn(const llvm::Value &Name, const llvm::BasicBlock &Block,
                   const llvm::DominatorTree &Dominators);

bool returnsOwned(const llvm::Instruction &I);

} // namespace objcfast
