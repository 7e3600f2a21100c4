#include "Speculate/Diamond.h"

#include "Model/Attributes.h"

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

void Diamond::branch(Value *Condition, double Chance, BasicBlock *Otherwise, StringRef Mark) {
  BasicBlock *Fast = newBlock("fast");
  Builder.CreateCondBr(Condition, Fast, Otherwise, weightsFor(Call.getContext(), Chance))
      ->setMetadata(Mark, MDNode::get(Call.getContext(), {}));
  Builder.SetInsertPoint(Fast);
}

CallInst *Diamond::emitGuard(const Guard &Wanted, StringRef Family) {
  CallInst *Test = Wanted.emit(Builder);
  if (!Family.empty())
    Test->addFnAttr(Attribute::get(Test->getContext(), attribute::Declared, Family));
  return Test;
}

void Diamond::exitUnless(Value *Condition, double Chance) {
  branch(Condition, Chance, Slow, SideExitMark);
}

BasicBlock *Diamond::tryFirst(Value *Condition, double Chance) {
  BasicBlock *Otherwise = newBlock("otherwise");
  branch(Condition, Chance, Otherwise, OtherGuessMark);
  return Otherwise;
}

void Diamond::yieldZeroUnless(Value *Condition, double Chance) {
  BasicBlock *Nil = newBlock("nil"), *Object = newBlock("object");
  Builder.CreateCondBr(Condition, Object, Nil, weightsFor(Call.getContext(), Chance));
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

bool Diamond::isAtExit(const Instruction &I) {
  return any_of(predecessors(I.getParent()), [&](const BasicBlock *From) {
    const Instruction *Branch = From->getTerminator();
    return Branch->hasMetadata(SideExitMark) && Branch->getSuccessor(1) == I.getParent();
  });
}

Value *Diamond::originalOf(Value *V) {
  auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->hasMetadata(JoinMark) ? Phi->getIncomingValue(0) : V;
}

} // namespace objcfast
