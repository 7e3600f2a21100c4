// Removes a retain and its release from the paths on which nothing can free the object in between.
//
// ARC's own optimiser gives up on a pair as soon as any path between them has a call, and every
// guard has one on its slow path. Here the retain becomes a debt instead: it is paid just before
// the first instruction that could release something, and a release that finds it unpaid cancels
// it.
#pragma once

#include "llvm/IR/PassManager.h"

namespace objcfast {

/// Returns whether it changed the control flow.
bool deferRetains(llvm::Function &F);

} // namespace objcfast
