// Debug information for the generic copy.
#pragma once

#include "llvm/IR/BasicBlock.h"

namespace objcfast {

/// For a line, gdb sets one breakpoint in each scope that has variables. So the generic copy gets
/// scopes of its own, each with an artificial variable that says where the program is.
void giveScopesOfTheirOwn(llvm::ArrayRef<llvm::BasicBlock *> Generic);

} // namespace objcfast
