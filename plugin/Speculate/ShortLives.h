// Finds the unknown calls across which something lives that need never be made. If the generic copy
// rejoined the fast one there, its real object or pool would force the fast copy to have one too.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"

namespace objcfast {

using Instructions = llvm::SmallPtrSet<const llvm::Instruction *, 32>;

/// A loop that uses a new object from before it, or passes one from each iteration to the next.
struct LoopOfShortLives {
  llvm::BasicBlock *Header;
  Instructions Lives;        ///< Of those objects, outside the loop.
  Instructions Extent;       ///< That, and the loop.
  bool StartsVirtual = true; ///< They are all new when the loop is entered.
  bool RenewsAll = true;     ///< They are all new after any iteration.
};

struct ShortLives {
  /// The instructions on the paths from a new object to a release of it on which it seems not to
  /// escape; and each pop of a pool.
  Instructions Spanned;
  llvm::SmallVector<LoopOfShortLives, 0> Loops; ///< Their extents do not overlap.
};

/// The exits are the blocks with the calls that guards replace.
ShortLives findShortLives(llvm::Function &F,
                          const llvm::SmallSetVector<llvm::BasicBlock *, 16> &Exits);

} // namespace objcfast
