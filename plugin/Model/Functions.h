// Which functions the optimiser may change, and the shape that its passes share.
#pragma once

#include "Model/OptOut.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace objcfast {

/// Whether the function's blocks may be split and copied, and its counting moved.
bool mayRestructure(const llvm::Function &F);

/// The same, for a copy of it. That includes an imported function.
bool mayCopy(const llvm::Function &F);

/// With a profile LLVM calls methods directly. It must not inline one that has been annotated,
/// since it does not know who then owns the result.
void holdBackFromInlining(llvm::Function &Method);
void stopHoldingBack(llvm::Function &F);

/// Why a method must keep a frame of its own; empty if it need not.
llvm::StringRef obstacleToInlining(llvm::Function &Body);

/// Why inlining a method pays only if it does away with an argument; empty if it pays anyway.
llvm::StringRef costOfInlining(const llvm::Function &Body);

/// The function's name without what ThinLTO adds when it exports one.
inline llvm::StringRef symbolOf(const llvm::Function &F) {
  return F.getName().split(".llvm.").first;
}

/// A variable, for LLVM to turn into values.
llvm::AllocaInst *newLocal(llvm::Function &F, llvm::Type *Held);

/// Returns the end of a block that runs on this edge alone, and goes on to one other.
llvm::Instruction *splitEdge(llvm::Instruction &Branch, unsigned Successor);

inline llvm::FunctionAnalysisManager &functionAnalyses(llvm::Module &M,
                                                       llvm::ModuleAnalysisManager &Analyses) {
  return Analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(M).getManager();
}

inline llvm::PreservedAnalyses preservedUnless(bool Changed) {
  return Changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

/// The value that is nil whenever the branch goes to this successor; or null.
llvm::Value *nilOnEdge(const llvm::Instruction &Branch, unsigned Successor);

} // namespace objcfast
