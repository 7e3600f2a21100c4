#include "Inline/Diamond.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {

Diamond::Diamond(CallBase &Call, Instruction &First) : Call(Call), Builder(&Call) {
  BasicBlock *Head = First.getParent();
  Slow = Head->splitBasicBlock(&First, "send");
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    BasicBlock *Next = Invoke->getNormalDest();
    Merge = BasicBlock::Create(Call.getContext(), "sent", Call.getFunction(), Next);
    BranchInst::Create(Next, Merge)->setDebugLoc(Call.getDebugLoc());
    Next->replacePhiUsesWith(Slow, Merge);
    Invoke->setNormalDest(Merge);
  } else {
    Merge = Slow->splitBasicBlock(Call.getNextNode(), "sent");
  }
  if (!Call.getType()->isVoidTy()) {
    Result = PHINode::Create(Call.getType(), 3, "", Merge->begin());
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Slow);
    pinResult();
  }
  Head->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Head);
}

BasicBlock *Diamond::newBlock(const Twine &Name) {
  return BasicBlock::Create(Call.getContext(), Name, Call.getFunction(), Slow);
}

void Diamond::branch(Value *Condition, BasicBlock *Then, uint32_t ThenWeight, BasicBlock *Else,
                     uint32_t ElseWeight) {
  Builder.CreateCondBr(Condition, Then, Else,
                       MDBuilder(Call.getContext()).createBranchWeights(ThenWeight, ElseWeight));
}

void Diamond::yield(Value *Outcome) {
  if (Result)
    Result->addIncoming(Outcome, Builder.GetInsertBlock());
  Builder.CreateBr(Merge);
}

CallBase *Diamond::yieldCall(Value *Callee) {
  auto *Copy = cast<CallBase>(Builder.Insert(Call.clone()));
  Copy->setCalledOperand(Callee);
  Copy->setMetadata("GNUObjCMessageSend", nullptr);
  if (auto *Invoke = dyn_cast<InvokeInst>(Copy)) {
    for (PHINode &Phi : Invoke->getUnwindDest()->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Slow), Invoke->getParent());
    Invoke->setNormalDest(newBlock("returned"));
    Builder.SetInsertPoint(Invoke->getNormalDest());
  }
  yield(Copy);
  return Copy;
}

/// ARC's optimiser moves the release of a phi that may be nil up into the phi's predecessors,
/// past any call that does not use the object. A send's result is never freed that early, and
/// programs rely on it, so the phi gets a use.
void Diamond::pinResult() {
  if (!Result->getType()->isPointerTy() || !Call.getModule()->getFunction("llvm.objc.release"))
    return;
  Builder.SetInsertPoint(Merge, Merge->getFirstInsertionPt());
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  Builder.CreateIntrinsic(Intrinsic::objc_clang_arc_use, ArrayRef<Type *>(), {Result});
}

} // namespace objcfast
