#include "Speculate/Diamond.h"

#include "Model/Guard.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral JoinMark = "objcfast.join";

} // namespace

Diamond::Diamond(CallBase &Call) : Call(Call), Builder(&Call) {
  BasicBlock *Head = Call.getParent();
  Slow = Head->splitBasicBlock(&Call, "exit");
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    BasicBlock *Next = Invoke->getNormalDest();
    Join = BasicBlock::Create(Call.getContext(), "sent", Call.getFunction(), Next);
    BranchInst::Create(Next, Join)->setDebugLoc(Call.getDebugLoc());
    Next->replacePhiUsesWith(Slow, Join);
    Invoke->setNormalDest(Join);
  } else {
    Join = Slow->splitBasicBlock(Call.getNextNode(), "sent");
  }
  if (!Call.getType()->isVoidTy()) {
    Result = PHINode::Create(Call.getType(), 2, "", Join->begin());
    Result->setMetadata(JoinMark, MDNode::get(Call.getContext(), {}));
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Slow);
  }
  Head->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Head);
}

BasicBlock *Diamond::newBlock(const Twine &Name) {
  return BasicBlock::Create(Call.getContext(), Name, Call.getFunction(), Slow);
}

void Diamond::exitUnless(Value *Condition) {
  LLVMContext &Context = Call.getContext();
  BasicBlock *Fast = newBlock("fast");
  Builder
      .CreateCondBr(Condition, Fast, Slow,
                    MDBuilder(Context).createBranchWeights(HitsForEachExit, 1))
      ->setMetadata(SideExitMark, MDNode::get(Context, {}));
  Builder.SetInsertPoint(Fast);
}

void Diamond::yieldZeroIfNil(Value *Receiver) {
  constexpr uint32_t ObjectsForEachNil = 15;
  BasicBlock *Nil = newBlock("nil"), *Object = newBlock("object");
  Builder.CreateCondBr(Builder.CreateIsNull(Receiver), Nil, Object,
                       MDBuilder(Call.getContext()).createBranchWeights(1, ObjectsForEachNil));
  Builder.SetInsertPoint(Nil);
  yield(Result ? Constant::getNullValue(Result->getType()) : nullptr);
  Builder.SetInsertPoint(Object);
}

CallBase *Diamond::call(FunctionCallee Callee, ArrayRef<Value *> Arguments) {
  auto *Original = dyn_cast<InvokeInst>(&Call);
  if (!Original)
    return Builder.CreateCall(Callee, Arguments);
  BasicBlock *Next = newBlock("returned"), *Handler = Original->getUnwindDest();
  InvokeInst *Made = Builder.CreateInvoke(Callee, Next, Handler, Arguments);
  for (PHINode &Phi : Handler->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(Slow), Made->getParent());
  Builder.SetInsertPoint(Next);
  return Made;
}

void Diamond::yield(Value *Outcome) {
  if (Result)
    Result->addIncoming(Outcome, Builder.GetInsertBlock());
  Builder.CreateBr(Join);
}

Value *Diamond::originalOf(Value *V) {
  auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->hasMetadata(JoinMark) ? Phi->getIncomingValue(0) : V;
}

} // namespace objcfast
