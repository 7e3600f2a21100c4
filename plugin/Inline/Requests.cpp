#include "Inline/Requests.h"

#include "Inline/ReferencePaths.h"
#include "Inline/Remarks.h"
#include "Inline/SendGuard.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral HeldAttribute = "objcfast-holds-arguments";

/// The autorelease of `Result` that ends the block, with nothing after it that matters.
IntrinsicInst *finalAutorelease(BasicBlock &Block, const Value *Result) {
  for (Instruction &I : drop_begin(reverse(Block))) {
    if (isIntrinsic(I, Intrinsic::objc_autoreleaseReturnValue))
      return &I == Result || I.getOperand(0) == Result ? cast<IntrinsicInst>(&I) : nullptr;
    if (I.mayHaveSideEffects() && !I.isLifetimeStartOrEnd())
      break;
  }
  return nullptr;
}

bool onlyReturns(const BasicBlock &Block) {
  return isa<ReturnInst>(Block.getTerminator()) && all_of(Block, [](const Instruction &I) {
           return isa<PHINode, ReturnInst>(I) || I.isLifetimeStartOrEnd() ||
                  I.isDebugOrPseudoInst();
         });
}

/// Whether the caller has a reference before the call, and releases one on every path that returns
/// from it, with no retain in between: it then had that reference all along.
bool isHeldDuring(CallBase &Call, Value *Object) {
  if (isa<ConstantPointerNull>(Object))
    return true;
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  bool IsReleased = false;
  auto Visit = [&](Instruction &I) {
    if (&I == Object || isa<ReturnInst>(I) || isRetainOf(I, Object))
      return Step::Fail;
    IsReleased |= isReleaseOf(I, Object);
    return isReleaseOf(I, Object) || I.isEHPad() ? Step::Stop : Step::Continue;
  };
  return !isa<Constant>(Object) &&
         walkFrom(Invoke ? &Invoke->getNormalDest()->front() : Call.getNextNode(), Visit) &&
         IsReleased && isAcquiredBefore(Call, Object);
}

/// The site_target that an indirect call's callee was loaded from, or null.
Value *targetOf(const CallBase &Call) {
  auto *Load = dyn_cast<LoadInst>(Call.getCalledOperand());
  return Load && Call.hasFnAttr(TargetCallAttribute) && Load->hasMetadata(TargetCallAttribute)
             ? Load->getPointerOperand()
             : nullptr;
}

/// Returns the result where the request is made, and goes on to `At` otherwise.
Instruction *returnIfRequested(Instruction &At, Value *Result) {
  IRBuilder<> Builder(&At);
  Instruction *Placeholder = SplitBlockAndInsertIfThen(
      emitRequestTest(Builder, REQUEST_RETAINED_RESULT), &At, /*Unreachable=*/true);
  Instruction *Return = ReturnInst::Create(At.getContext(), Result);
  ReplaceInstWithInst(Placeholder, Return);
  return Return;
}

void skipAutoreleaseIfRequested(IntrinsicInst &Autorelease) {
  Value *Result = Autorelease.getArgOperand(0);
  Autorelease.replaceAllUsesWith(Result);
  returnIfRequested(Autorelease, Result);
  // As an ordinary call whose result is returned, it stays a tail call through LTO.
  Instruction *Return = Autorelease.getParent()->getTerminator();
  CallInst *Tail = IRBuilder<>(Return).CreateCall(
      Return->getModule()->getOrInsertFunction("objc_autoreleaseReturnValue",
                                               Autorelease.getFunctionType()),
      Result);
  Tail->setTailCall();
  Tail->setDoesNotThrow();
  Return->setOperand(0, Tail);
  Autorelease.eraseFromParent();
}

/// For a method that returns self, which ARC does with no counting at all.
void retainIfRequested(ReturnInst &Return) {
  Value *Result = Return.getReturnValue();
  IRBuilder<>(returnIfRequested(Return, Result))
      .CreateIntrinsic(Intrinsic::objc_retain, ArrayRef<Type *>(), {Result})
      ->setDoesNotThrow();
  // What LLVM has inferred of the method no longer holds.
  Function &Body = *Return.getFunction();
  for (Attribute::AttrKind Kind : {Attribute::Memory, Attribute::NoSync, Attribute::NoFree,
                                   Attribute::NoRecurse, Attribute::WillReturn})
    Body.removeFnAttr(Kind);
  Body.removeParamAttr(0, Attribute::ReadNone);
  Body.removeParamAttr(0, Attribute::ReadOnly);
}

/// Returns the call that takes its place.
CallBase *dropAttachedRetain(CallBase &Call) {
  CallBase *Plain = CallBase::removeOperandBundle(&Call, LLVMContext::OB_clang_arc_attachedcall,
                                                  Call.getIterator());
  Plain->copyMetadata(Call);
  Call.replaceAllUsesWith(Plain);
  Call.eraseFromParent();
  return Plain;
}

void makeRequest(CallBase *Call, unsigned Honoured) {
  unsigned Wanted = (hasAttachedRetain(*Call) ? REQUEST_RETAINED_RESULT : 0) |
                    (Call->hasFnAttr(HeldAttribute) ? REQUEST_BORROWED_ARGUMENTS : 0);
  unsigned Made = Wanted & Honoured;
  IRBuilder<> Builder(Call);
  Value *Command =
      Made ? Builder.CreateIntToPtr(Builder.getInt64(REQUEST_BASE | Made), Builder.getPtrTy())
           : nullptr;
  // A target's own command asks for borrowing as well, where its method honours that.
  if (Value *Target = targetOf(*Call);
      Target && Wanted & REQUEST_BORROWED_ARGUMENTS && Made == Honoured)
    Command = Builder.CreateLoad(Builder.getPtrTy(),
                                 Builder.CreateConstInBoundsGEP1_32(Builder.getPtrTy(), Target, 1));
  if (Made & REQUEST_RETAINED_RESULT) {
    remarkDone(*Call, "RetainedReturn", "the result comes back retained, with no autorelease");
    Call = dropAttachedRetain(*Call);
  }
  if (Command)
    Call->setArgOperand(commandIndex(Call->hasStructRetAttr()), Command);
}

} // namespace

void prepareReturnsForInlining(Function &Body) {
  for (BasicBlock &Block : Body) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (IntrinsicInst *Autorelease =
            Return ? finalAutorelease(Block, Return->getReturnValue()) : nullptr) {
      Autorelease->replaceAllUsesWith(Autorelease->getArgOperand(0));
      Autorelease->moveBefore(Block, Return->getIterator());
    }
  }
}

void restoreReturnTailCalls(Function &F) {
  for (BasicBlock &Block : F) {
    BasicBlock *Next = Block.getSingleSuccessor();
    if (!F.getReturnType()->isPointerTy() || !Next || Next->getSinglePredecessor() ||
        !onlyReturns(*Next))
      continue;
    Value *Result = Next->getTerminator()->getOperand(0)->DoPHITranslation(Next, &Block);
    if (!finalAutorelease(Block, Result))
      continue;
    Next->removePredecessor(&Block);
    ReplaceInstWithInst(Block.getTerminator(), ReturnInst::Create(F.getContext(), Result));
  }
}

bool openToRequests(Function &Body) {
  if (Body.isVarArg() || !Body.hasLocalLinkage() ||
      Body.arg_size() <= commandIndex(Body.hasStructRetAttr()) ||
      !commandOf(Body)->getType()->isPointerTy() || !commandOf(Body)->use_empty())
    return false;
  // LLVM passes poison for a parameter that it knows to be unused.
  unsigned Index = commandOf(Body)->getArgNo();
  for (User *Each : Body.users()) {
    auto *Call = dyn_cast<CallBase>(Each);
    if (!Call || Call->getCalledFunction() != &Body || !isa<UndefValue>(Call->getArgOperand(Index)))
      continue;
    Call->setArgOperand(Index, Constant::getNullValue(commandOf(Body)->getType()));
    Call->removeParamAttr(Index, Attribute::NonNull);
  }
  return true;
}

Value *emitRequestTest(IRBuilderBase &Builder, request Request) {
  Value *Command = Builder.CreatePtrToInt(commandOf(*Builder.GetInsertBlock()->getParent()),
                                          Builder.getInt64Ty());
  return Builder.CreateICmpEQ(Builder.CreateOr(Command, REQUEST_ALL & ~Request),
                              Builder.getInt64(REQUEST_BASE | REQUEST_ALL));
}

bool offerRetainedResult(Function &Body, bool ReturnsObject) {
  if (!Body.getReturnType()->isPointerTy())
    return false;
  SmallVector<Instruction *> Exits;
  for (BasicBlock &Block : Body) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return || isa<ConstantPointerNull>(Return->getReturnValue()))
      continue;
    if (IntrinsicInst *Autorelease = finalAutorelease(Block, Return->getReturnValue()))
      Exits.push_back(Autorelease);
    else if (ReturnsObject && Return->getReturnValue() == Body.getArg(0))
      Exits.push_back(Return);
    else
      return false;
  }
  for (Instruction *Exit : Exits) {
    if (auto *Return = dyn_cast<ReturnInst>(Exit))
      retainIfRequested(*Return);
    else
      skipAutoreleaseIfRequested(cast<IntrinsicInst>(*Exit));
  }
  return !Exits.empty();
}

void markHeldArguments(Function &Caller, const MethodTable &Methods) {
  for (Instruction &I : instructions(Caller)) {
    auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Call || !(targetOf(*Call) || (Callee && Methods.withBody(*Callee))))
      continue;
    SmallVector<Value *> Pointers;
    for (unsigned Index = commandIndex(Call->hasStructRetAttr()) + 1; Index < Call->arg_size();
         ++Index)
      if (Call->getArgOperand(Index)->getType()->isPointerTy() && !Call->isByValArgument(Index))
        Pointers.push_back(Call->getArgOperand(Index));
    if (!Pointers.empty() &&
        all_of(Pointers, [&](Value *Each) { return isHeldDuring(*Call, Each); }))
      Call->addFnAttr(Attribute::get(Caller.getContext(), HeldAttribute));
  }
}

void makeRequests(Function &Caller, const DenseMap<const Function *, MethodNote> &Notes) {
  for (Instruction &I : make_early_inc_range(instructions(Caller))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (Call && Call->hasFnAttr(TargetCallAttribute))
      makeRequest(Call, Call->getFnAttr(TargetCallAttribute).getValueAsString() == RetainingTarget
                            ? REQUEST_RETAINED_RESULT
                            : 0);
    else if (auto Note = Notes.find(Call ? Call->getCalledFunction() : nullptr);
             Note != Notes.end())
      makeRequest(Call, Note->second.Requests);
  }
}

} // namespace objcfast
