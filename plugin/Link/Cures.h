// The passes that mend what Clang emits for classes. They run first, at every optimisation level.

#pragma once

#include "llvm/IR/PassManager.h"

namespace objcfast {

/// Starts a send to super at the superclass that the method's class has now.
///
///   load @._OBJC_REF_CLASS_Base   =>   load superclass of @._OBJC_CLASS_Derived
struct SuperSendsPass : llvm::PassInfoMixin<SuperSendsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Lets a file link without a weakly imported class, and makes the class's descendants Nil then.
struct WeakClassesPass : llvm::PassInfoMixin<WeakClassesPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Gives an ivar one offset variable, whether or not a file has the definition of the structure
/// that it points to; and tells the runtime of an alignment that is declared on the ivar itself.
struct IvarsPass : llvm::PassInfoMixin<IvarsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace objcfast
