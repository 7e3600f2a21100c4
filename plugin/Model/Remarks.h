// Reports the IR stage's decisions under -Rpass=objcfast and -Rpass-missed=objcfast.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/IR/Instruction.h"

namespace objcfast {

void remarkDone(const llvm::Instruction &At, llvm::StringRef Name, const llvm::Twine &Message);
void remarkMissed(const llvm::Instruction &At, llvm::StringRef Name, const llvm::Twine &Message);

// An allocation is reported at its line in the function that asks for the object, rather than in
// the factory method that has been inlined there.
void remarkAllocationRemoved(const llvm::Instruction &At, llvm::StringRef Class,
                             llvm::StringRef Unless);
void remarkAllocationKept(const llvm::Instruction &At, llvm::StringRef Class,
                          llvm::StringRef Reason);

/// " at FILE:LINE", for such a line; empty without one.
std::string atLineOf(const llvm::Instruction &I);

inline constexpr llvm::StringRef OverBudget = "hotter code has used up the room to grow";

} // namespace objcfast
