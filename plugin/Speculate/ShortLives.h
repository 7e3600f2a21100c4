// Finds the unknown calls across which something lives that need never be made. If the generic copy
// rejoined the fast one there, its real object or pool would force the fast copy to have one too.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"

namespace objcfast {

/// The instructions on the paths from a new object to a release of it on which it seems not to
/// escape; and each pop of a pool. The exits are the blocks with the calls that guards replace.
llvm::SmallPtrSet<const llvm::Instruction *, 32>
findShortLives(llvm::Function &F, const llvm::SmallSetVector<llvm::BasicBlock *, 16> &Exits);

} // namespace objcfast
