// A call moved into a block of its own, with a fast alternative that ends where the call does.
#pragma once

#include "Model/Guard.h"

namespace objcfast {

/// On a branch whose second successor holds the call that the first does without.
inline constexpr llvm::StringLiteral SideExitMark = "objcfast.side_exit";

/// On a branch whose second successor tries another guess.
inline constexpr llvm::StringLiteral OtherGuessMark = "objcfast.other_guess";

class Diamond {
public:
  /// The builder is left at the start of the fast alternative.
  explicit Diamond(llvm::CallBase &Call);

  llvm::IRBuilder<> &builder() { return Builder; }

  /// `Family` is the class that the guess rests on, or empty.
  llvm::CallInst *emitGuard(const Guard &Wanted, llvm::StringRef Family);

  /// Makes the original call unless the condition holds.
  void exitUnless(llvm::Value *Condition, double Chance = 1);

  /// Goes on if the condition holds. Returns the empty block that runs otherwise.
  llvm::BasicBlock *tryFirst(llvm::Value *Condition, double Chance);

  /// Ends with a result of zero, as for a receiver that is nil, unless the condition holds.
  void yieldZeroUnless(llvm::Value *Condition, double Chance);

  /// Makes a call that unwinds to wherever the original one does.
  llvm::CallBase *call(llvm::FunctionCallee Callee, llvm::ArrayRef<llvm::Value *> Arguments);

  /// Ends the fast alternative. The value is ignored if the call has none.
  void yield(llvm::Value *Outcome);

  static bool isAtExit(const llvm::Instruction &I);

  /// The call whose result a value is, if the value joins the two alternatives.
  static llvm::Value *originalOf(llvm::Value *V);

private:
  llvm::BasicBlock *newBlock(const llvm::Twine &Name);
  void branch(llvm::Value *Condition, double Chance, llvm::BasicBlock *Otherwise,
              llvm::StringRef Mark);

  llvm::CallBase &Call;
  llvm::IRBuilder<> Builder;
  llvm::BasicBlock *Slow, *Join;
  llvm::PHINode *Result = nullptr;
};

} // namespace objcfast
