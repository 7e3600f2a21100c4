#include "Lower/Guards.h"

#include "Model/Attributes.h"
#include "Model/Functions.h"

using namespace llvm;

namespace objcfast {
namespace {

CallBase *guardAtEndOf(BasicBlock *Block) {
  CallBase *Test = Block ? guardTestedBy(*Block->getTerminator()) : nullptr;
  return Test && Test->getParent() == Block && Guard::read(*Test).Receiver ? Test : nullptr;
}

/// The guard that tries another guess for the same receiver when this one fails; or null.
CallBase *nextGuess(CallBase &Test) {
  if (!Test.hasFnAttr(attribute::Uncertain) || guardAtEndOf(Test.getParent()) != &Test)
    return nullptr;
  BasicBlock *Failed = Test.getParent()->getTerminator()->getSuccessor(1);
  CallBase *Next = Failed->getSinglePredecessor() ? guardAtEndOf(Failed) : nullptr;
  return Next && Next->getArgOperand(0) == Test.getArgOperand(0) ? Next : nullptr;
}

bool isFirstGuess(CallBase &Test) {
  CallBase *Before = guardAtEndOf(Test.getParent()->getSinglePredecessor());
  return nextGuess(Test) && (!Before || nextGuess(*Before) != &Test);
}

} // namespace

void GuardLowering::note(CallBase &Test) {
  if (!isFirstGuess(Test))
    return;
  SmallVector<Constant *> Tried;
  CallBase *Last = nullptr;
  for (CallBase *Each = &Test; Each; Each = nextGuess(*Each)) {
    Tried.push_back(Emitted.siteFor(Guard::read(*Each).Expected));
    Chained.insert(Last = Each);
  }
  Tried.push_back(Constant::getNullValue(Tried.front()->getType()));
  auto *Type = ArrayType::get(Tried.front()->getType(), Tried.size());
  Lists[Last] =
      new GlobalVariable(*Test.getModule(), Type, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                         ConstantArray::get(Type, Tried), "objcfast.guesses");
}

void GuardLowering::lower(CallBase &Test, SendChoices Chosen) {
  IRBuilder<> Builder(&Test);
  const auto [Receiver, Expected] = Guard::read(Test);
  Value *Site = Emitted.siteFor(Expected), *CountsInLine = Builder.getInt1(Chosen.IsInline);
  Value *Holds = nullptr;
  if (!Receiver)
    Holds = Paths.call(Builder, "guard_without_receiver", {Site, CountsInLine});
  else if (isOneOfSeveral(Test))
    Holds = Paths.call(Builder, Chosen.IsToPointer ? "try_pointer" : "try", {Site, Receiver});
  else
    Holds = Paths.call(Builder, Chosen.IsToPointer ? "guard_pointer" : "guard",
                       {Site, Receiver, CountsInLine});
  if (Constant *List = Lists.lookup(&Test)) {
    Builder.SetInsertPoint(splitEdge(*Test.getParent()->getTerminator(), 1));
    Function *Teach = Paths.get("all_missed");
    Builder.CreateCall(Teach, {List, Receiver})->setCallingConv(Teach->getCallingConv());
  }
  Test.replaceAllUsesWith(Holds);
  Test.eraseFromParent();
}

} // namespace objcfast
