// Which functions the optimiser may change, and the shape that its passes share.
#pragma once

#include "Model/OptOut.h"

#include "llvm/IR/PassManager.h"

namespace objcfast {

/// Whether the function's blocks may be split and copied, and its counting moved.
bool mayRestructure(const llvm::Function &F);

inline llvm::FunctionAnalysisManager &functionAnalyses(llvm::Module &M,
                                                       llvm::ModuleAnalysisManager &Analyses) {
  return Analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(M).getManager();
}

inline llvm::PreservedAnalyses preservedUnless(bool Changed) {
  return Changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace objcfast
