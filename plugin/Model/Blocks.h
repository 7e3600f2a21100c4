// Recognises block literals, and calls of them.
#pragma once

#include "llvm/IR/InstrTypes.h"

namespace objcfast {

bool isBlockBody(const llvm::Function &F);

/// The function of a block literal, on the stack or global; null for any other value.
llvm::Function *bodyOfLiteral(llvm::Value &Block);

/// The block that the instruction calls; null if it is no such call.
llvm::Value *blockCalledBy(llvm::Instruction &I);

} // namespace objcfast
