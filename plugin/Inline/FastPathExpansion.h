// The second pass: removes what counting it can and inlines the runtime's fast paths. It runs last,
// because LLVM understands ARC's operations only while they are calls.
#pragma once

#include "Inline/Budget.h"

#include "llvm/IR/PassManager.h"

namespace objcfast {

void expandFastPaths(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses, Budget &Room);

} // namespace objcfast
