#include "Pipeline/NilChecks.h"

#include "Model/Send.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace objcfast {
namespace {

/// Whether it comes back in registers that the runtime clears whole, on every processor.
bool isCleared(Type *Result) {
  constexpr unsigned WordBits = 64, VectorBits = 128;
  if (Result->isAggregateType())
    return all_of(Result->subtypes(), isCleared);
  return Result->isFloatTy() || Result->isDoubleTy() ||
         (Result->isIntOrPtrTy() && Result->getPrimitiveSizeInBits() <= WordBits) ||
         (isa<FixedVectorType>(Result) && Result->getPrimitiveSizeInBits() <= VectorBits);
}

/// What Clang does for nil is to clear the result, and to release arguments that the method would
/// have consumed. It gives each of these tests to one send, whose block it alone leads to.
BranchInst *checkBefore(const Send &Sent) {
  BasicBlock *Block = Sent.Call->getParent(), *Head = Block->getSinglePredecessor();
  auto *Branch = Head ? dyn_cast<BranchInst>(Head->getTerminator()) : nullptr;
  auto *Test =
      Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  // The program's own tests load the receiver again after the branch, or negate them.
  if (!Test || Test->getPredicate() != ICmpInst::ICMP_EQ ||
      Test->getOperand(0) != Sent.receiver() || !isa<Instruction>(Sent.receiver()) ||
      !match(Test->getOperand(1), m_Zero()) || Branch->getSuccessor(1) != Block ||
      selectorSentBy(*Sent.Call).empty())
    return nullptr;
  return Branch;
}

BasicBlock *joinAfter(const Send &Sent) {
  auto *Invoke = dyn_cast<InvokeInst>(Sent.Call);
  return (Invoke ? Invoke->getNormalDest() : Sent.Call->getParent())->getSingleSuccessor();
}

void removeCheck(BranchInst &Check, const Send &Sent) {
  BasicBlock *Join = joinAfter(Sent), *ForNil = Check.getSuccessor(0);
  bool YieldsZero = !Sent.ReturnsInMemory && ForNil == Join && hasSingleElement(Join->phis()) &&
                    Join->phis().begin()->getIncomingValueForBlock(Check.getParent()) ==
                        Constant::getNullValue(Sent.Call->getType());
  bool ClearsMemory = Join && ForNil->getSingleSuccessor() == Join && Join->phis().empty() &&
                      ForNil->size() == 2 && isa<MemSetInst>(ForNil->front());
  if (Sent.ReturnsInMemory && ClearsMemory) {
    ForNil->getTerminator()->setSuccessor(0, Sent.Call->getParent());
  } else if (YieldsZero || ClearsMemory) {
    Check.setCondition(ConstantInt::getFalse(Check.getContext()));
    ConstantFoldTerminator(Check.getParent());
  }
}

} // namespace

void removeNilChecks(Function &F) {
  for (Instruction &I : instructions(F))
    if (std::optional<Send> Sent = Send::match(I);
        Sent && (Sent->ReturnsInMemory || isCleared(I.getType())))
      if (BranchInst *Check = checkBefore(*Sent))
        removeCheck(*Check, *Sent);
}

} // namespace objcfast
