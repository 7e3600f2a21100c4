// The first pass: guards the hottest sends, and inlines the methods behind the guards. It runs
// early, so that LLVM's own passes, ARC's among them, see the result.
#pragma once

#include "Inline/Budget.h"
#include "SourceFacts.h"

#include "llvm/IR/PassManager.h"

namespace objcfast {

void inlineGuardedSends(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                        const SourceFacts &Facts, Budget &Room);

} // namespace objcfast
