// Removes a retain and its release from the paths on which nothing can free the object in between.
//
// ARC's own optimiser gives up on a pair as soon as any path between them has a call, and every
// guard has one on its slow path. Here the retain becomes a debt instead: it is paid just before
// the first instruction that could release something, and a release that finds it unpaid cancels
// it.
#pragma once

#include "llvm/IR/PassManager.h"

namespace objcfast {

struct Deferral {
  bool Changed = false;
  bool Borrows = false; ///< The function now honours REQUEST_BORROWED_ARGUMENTS.
};

/// Each retain's result must be unused. `MayBorrow` is for a method that can take requests.
Deferral deferRetains(llvm::Function &F, bool MayBorrow);

} // namespace objcfast
