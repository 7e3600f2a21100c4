#include "Inline/RetainedReturns.h"

#include "Inline/Remarks.h"
#include "Inline/SendGuard.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned SelectorIndex = 1;

bool isReturnAutorelease(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && Call->getIntrinsicID() == Intrinsic::objc_autoreleaseReturnValue;
}

/// The autorelease of `Result` that ends the block, with nothing after it that matters.
IntrinsicInst *finalAutorelease(BasicBlock &Block, const Value *Result) {
  for (Instruction &I : drop_begin(reverse(Block))) {
    if (isReturnAutorelease(I))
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

bool offerRetainedReturn(Function &Body) {
  if (!Body.getReturnType()->isPointerTy() || Body.arg_size() <= SelectorIndex || Body.isVarArg() ||
      !Body.getArg(SelectorIndex)->getType()->isPointerTy() ||
      !Body.getArg(SelectorIndex)->use_empty() || !Body.hasLocalLinkage())
    return false;
  SmallVector<IntrinsicInst *> Autoreleases;
  for (BasicBlock &Block : Body) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return || isa<ConstantPointerNull>(Return->getReturnValue()))
      continue;
    Autoreleases.push_back(finalAutorelease(Block, Return->getReturnValue()));
    if (!Autoreleases.back())
      return false;
  }
  // LLVM passes poison for a parameter that it knows to be unused.
  for (User *Each : Body.users())
    if (auto *Call = dyn_cast<CallBase>(Each); Call && Call->getCalledOperand() == &Body &&
                                               isa<UndefValue>(Call->getArgOperand(SelectorIndex)))
      Call->setArgOperand(SelectorIndex,
                          Constant::getNullValue(Body.getArg(SelectorIndex)->getType()));

  for (IntrinsicInst *Autorelease : Autoreleases) {
    Value *Result = Autorelease->getArgOperand(0);
    Autorelease->replaceAllUsesWith(Result);
    IRBuilder<> Builder(Autorelease);
    Value *IsRequested = Builder.CreateICmpEQ(
        Builder.CreatePtrToInt(Body.getArg(SelectorIndex), Builder.getInt64Ty()),
        Builder.getInt64(RETAINED_RESULT_REQUEST));
    Instruction *Placeholder =
        SplitBlockAndInsertIfThen(IsRequested, Autorelease, /*Unreachable=*/true);
    ReplaceInstWithInst(Placeholder, ReturnInst::Create(Body.getContext(), Result));
    // As an ordinary call whose result is returned, it stays a tail call through LTO.
    Instruction *Return = Autorelease->getParent()->getTerminator();
    Builder.SetInsertPoint(Return);
    CallInst *Tail =
        Builder.CreateCall(Body.getParent()->getOrInsertFunction("objc_autoreleaseReturnValue",
                                                                 Autorelease->getFunctionType()),
                           Result);
    Tail->setTailCall();
    Tail->setDoesNotThrow();
    Return->setOperand(0, Tail);
    Autorelease->eraseFromParent();
  }
  return !Autoreleases.empty();
}

void requestRetainedReturns(Function &Caller, const DenseMap<const Function *, MethodNote> &Notes) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Caller)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !hasAttachedRetain(*Call))
      continue;
    auto Note = Notes.find(Call->getCalledFunction());
    if (Call->hasFnAttr(RetainingCallAttribute) ||
        (Note != Notes.end() && Note->second.Kind == SITE_RETAINING_METHOD))
      Calls.push_back(Call);
  }
  for (CallBase *Call : Calls) {
    remarkDone(*Call, "RetainedReturn", "the result comes back retained, with no autorelease");
    CallBase *Plain = CallBase::removeOperandBundle(Call, LLVMContext::OB_clang_arc_attachedcall,
                                                    Call->getIterator());
    Plain->copyMetadata(*Call);
    Plain->setArgOperand(SelectorIndex, ConstantExpr::getIntToPtr(
                                            ConstantInt::get(Type::getInt64Ty(Call->getContext()),
                                                             RETAINED_RESULT_REQUEST),
                                            Call->getArgOperand(SelectorIndex)->getType()));
    Call->replaceAllUsesWith(Plain);
    Call->eraseFromParent();
  }
}

} // namespace objcfast
