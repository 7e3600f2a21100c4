// A call moved into a block of its own, with room for alternatives that end where it does.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace objcfast {

class Diamond {
public:
  /// The call's block starts at `First`. The builder is left where the choice is to be made.
  Diamond(llvm::CallBase &Call, llvm::Instruction &First);

  llvm::IRBuilder<> &builder() { return Builder; }
  llvm::BasicBlock *slow() const { return Slow; }
  llvm::BasicBlock *newBlock(const llvm::Twine &Name);

  void branch(llvm::Value *Condition, llvm::BasicBlock *Then, uint32_t ThenWeight,
              llvm::BasicBlock *Else, uint32_t ElseWeight);

  /// Ends the current alternative. The value is ignored if the call has none.
  void yield(llvm::Value *Outcome);

  /// Ends the current alternative with the same call to another function.
  llvm::CallBase *yieldCall(llvm::Value *Callee);

private:
  void pinResult();

  llvm::CallBase &Call;
  llvm::IRBuilder<> Builder;
  llvm::BasicBlock *Slow, *Merge;
  llvm::PHINode *Result = nullptr;
};

} // namespace objcfast
