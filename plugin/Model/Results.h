// While the optimiser runs, a method returns its result retained, so that no pass has to find the
// autorelease.
#pragma once

#include "llvm/IR/Function.h"

namespace objcfast {

/// Takes out the method's final autorelease, if every return has one.
void postponeAutorelease(llvm::Function &Method);

/// Puts it back before every return.
void restoreAutorelease(llvm::Function &Method);

/// Ends a block with the autorelease and return of the result, in place of the instruction.
void returnAutoreleased(llvm::Instruction &Placeholder, llvm::Value *Result);

/// For a function that is to do more than LLVM has seen it do.
void forgetInferences(llvm::Function &F);

} // namespace objcfast
