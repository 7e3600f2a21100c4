// Checks the optimiser's work, from the traces that its passes leave. It shares with them only the
// description of single instructions.
#pragma once

#include "llvm/IR/Instruction.h"

#include <optional>

namespace objcfast {

struct Violation {
  const llvm::Instruction *At;
  llvm::StringRef What;
};

/// On every path, what was skipped balances, and no object is left without an owner.
std::optional<Violation> verifyCounting(llvm::Function &F);

/// On every path, what a merged guard expected has been tested since unknown code last ran.
std::optional<Violation> verifyGuards(llvm::Function &F);

} // namespace objcfast
