// Following an object's retains and releases along the paths through a function.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

namespace objcfast {

/// Keeps the time for a function in proportion to its size.
inline constexpr unsigned LongestWalk = 1000;

inline bool isIntrinsic(const llvm::Value &V, llvm::Intrinsic::ID Operation) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&V);
  return Call && Call->getIntrinsicID() == Operation;
}

inline bool isRetainOf(const llvm::Instruction &I, const llvm::Value *Object) {
  return isIntrinsic(I, llvm::Intrinsic::objc_retain) && I.getOperand(0) == Object;
}

inline bool isReleaseOf(const llvm::Instruction &I, const llvm::Value *Object) {
  return isIntrinsic(I, llvm::Intrinsic::objc_release) && I.getOperand(0) == Object;
}

enum class Step { Continue, Stop, Fail };

/// Visits the instructions on every path from `Start` until the visitor stops that path. Returns
/// false if the visitor fails or there are too many.
template <typename Visitor> bool walkFrom(llvm::Instruction *Start, Visitor Visit) {
  llvm::SmallVector<llvm::Instruction *> Work{Start};
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Entered;
  for (unsigned Steps = 0; !Work.empty(); ++Steps) {
    llvm::Instruction *I = Work.pop_back_val();
    Step Next = Steps < LongestWalk ? Visit(*I) : Step::Fail;
    if (Next == Step::Fail)
      return false;
    if (Next == Step::Stop)
      continue;
    if (!I->isTerminator())
      Work.push_back(I->getNextNode());
    else
      for (llvm::BasicBlock *Successor : successors(I))
        if (Entered.insert(Successor).second)
          Work.push_back(&Successor->front());
  }
  return true;
}

/// Whether the function has taken a reference to the object on every path to `At`, and has not
/// released it. A later release alone proves nothing: a call in between may supply that reference.
bool isAcquiredBefore(llvm::Instruction &At, const llvm::Value *Object);

} // namespace objcfast
