// Gives counting and sends to super the forms that the other passes work on. LLVM knows what the
// new calls can touch, so it sees through them.
//
//   call @llvm.objc.storeStrong(%ivar, %new)        call @objcfast.retain(%new)
//                                                   %old = load %ivar
//                                            =>     store %new, %ivar
//                                                   call @objcfast.release(%old)
//   %imp = call @objc_msg_lookup_super(...)
//   call %imp(%self, @selector)                     call @objcfast.send_super(%self, @selector)
#include "Model/Accessors.h"
#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Results.h"
#include "Model/Send.h"
#include "Pipeline/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned LongestSuperPreamble = 16;
constexpr StringLiteral ImpreciseRelease = "clang.imprecise_release";

void abstractCounting(IntrinsicInst &Call) {
  IRBuilder<> Builder(&Call);
  auto Release = [&](Value *Object) {
    CallInst *Made = emit(Builder, Op::Release, Object);
    Made->setDoesNotThrow();
    Made->setMetadata(ImpreciseRelease, Call.getMetadata(ImpreciseRelease));
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::objc_retain:
    emit(Builder, Op::Retain, Call.getArgOperand(0));
    Call.replaceAllUsesWith(Call.getArgOperand(0));
    break;
  case Intrinsic::objc_release:
    Release(Call.getArgOperand(0));
    break;
  case Intrinsic::objc_storeStrong: {
    Value *Location = Call.getArgOperand(0), *Object = Call.getArgOperand(1);
    emit(Builder, Op::Retain, Object);
    Value *Old = Builder.CreateLoad(Object->getType(), Location);
    Builder.CreateStore(Object, Location);
    Release(Old);
    break;
  }
  case Intrinsic::objc_clang_arc_use: // It only held ARC's own optimiser back, which has run.
    break;
  case Intrinsic::objc_clang_arc_noop_use:
    if (Value *Result = Call.getArgOperand(0); isa<CallBase>(Result) && !Send::match(*Result))
      return;
    break;
  default:
    return;
  }
  Call.eraseFromParent();
}

/// ARC's optimiser moves retains as late as it can, which may be into the middle of a send.
bool isRetain(const Instruction &I) { return externalCallee(I) == "llvm.objc.retain"; }

/// The stores that fill the lookup's objc_super with the receiver and the class to start at.
std::array<StoreInst *, 2> storesBefore(CallInst &Lookup) {
  const DataLayout &Layout = Lookup.getModule()->getDataLayout();
  std::array<StoreInst *, 2> Fields{};
  unsigned Steps = 0;
  for (Instruction *I = Lookup.getPrevNode(); I && !(Fields[0] && Fields[1]);
       I = I->getPrevNode()) {
    auto *Store = dyn_cast<StoreInst>(I);
    if (++Steps > LongestSuperPreamble || (!Store && I->mayWriteToMemory() && !isRetain(*I)))
      return {};
    if (!Store || !Store->getValueOperand()->getType()->isPointerTy())
      continue;
    APInt Offset(64, 0);
    const Value *Base =
        Store->getPointerOperand()->stripAndAccumulateConstantOffsets(Layout, Offset, true);
    if (Base == Lookup.getArgOperand(0) && (Offset == 0 || Offset == 8) && !Fields[Offset == 8])
      Fields[Offset == 8] = Store;
  }
  return Fields;
}

bool comesJustBefore(const Instruction &First, const Instruction &Second) {
  const Instruction *I = First.getNextNode();
  while (I && I != &Second && (!I->mayHaveSideEffects() || isRetain(*I)))
    I = I->getNextNode();
  return I == &Second;
}

/// With a profile, LLVM has compared what the lookup finds with the likely method. A guard is
/// cheaper.
void undoPromotion(CallInst &Lookup) {
  if (!isLookupForSend(Lookup))
    return;
  for (BasicBlock *Block = Lookup.getParent();;) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Test =
        Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
    if (!Test || !Test->isEquality() || Test->getOperand(0) != &Lookup ||
        !isa<Function>(Test->getOperand(1)))
      return;
    Branch->setCondition(ConstantInt::getBool(Test->getContext(), !Test->isTrueWhenEqual()));
    if (Test->use_empty())
      Test->eraseFromParent();
    ConstantFoldTerminator(Block);
    MergeBlockIntoPredecessor(Block->getSingleSuccessor());
  }
}

void abstractSuperSend(CallInst &Lookup) {
  auto *Call = Lookup.hasOneUse() ? dyn_cast<CallBase>(Lookup.user_back()) : nullptr;
  if (!Call || Call->getCalledOperand() != &Lookup || selectorSentBy(*Call).empty() ||
      Call->getCallingConv() != CallingConv::C || !comesJustBefore(Lookup, *Call) ||
      !isa<AllocaInst>(Lookup.getArgOperand(0)) || selectorName(Lookup.getArgOperand(1)).empty())
    return;
  auto [Receiver, Start] = storesBefore(Lookup);
  unsigned Command = commandIndex(Call->paramHasAttr(0, Attribute::StructRet));
  if (!Receiver || !Start || Call->getArgOperand(Command - 1) != Receiver->getValueOperand() ||
      Call->getArgOperand(Command) != Lookup.getArgOperand(1))
    return;
  SmallVector<OperandBundleDef, 2> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  Bundles.emplace_back(SuperBundle.str(), Start->getValueOperand());
  Call->setCalledOperand(declare(*Call->getModule(), Op::SendSuper).getCallee());
  replaceBundles(*Call, Bundles);
  Lookup.eraseFromParent();
  Receiver->eraseFromParent();
  Start->eraseFromParent();
}

/// The runtime's accessors ignore _cmd. An atomic getter becomes one that returns a retained load.
void abstractAccessor(CallInst &Call) {
  Function &Method = *Call.getFunction();
  if (Call.arg_size() != 4 || Call.getArgOperand(1) != commandOf(Method) ||
      Call.getNextNode() != Method.getEntryBlock().getTerminator() ||
      !isa<ReturnInst>(Call.getNextNode()))
    return;
  IRBuilder<> Builder(&Call);
  Call.setArgOperand(1, ConstantPointerNull::get(Builder.getPtrTy()));
  Call.removeParamAttr(1, Attribute::NonNull);
  if (externalCallee(Call) != "objc_getProperty" || Call.getArgOperand(3) != Builder.getTrue() ||
      !Call.hasOneUse() || Call.hasOperandBundles() ||
      Method.hasFnAttribute(attribute::AutoreleasesResult))
    return;
  Value *Ivar =
      Builder.CreateGEP(Builder.getInt8Ty(), Call.getArgOperand(0), Call.getArgOperand(2));
  Call.replaceAllUsesWith(
      Builder.CreateCall(Call.getModule()->getOrInsertFunction(ENTRY_NAME(load_atomic),
                                                               Call.getType(), Ivar->getType()),
                         Ivar));
  Call.eraseFromParent();
  Method.addFnAttr(attribute::AutoreleasesResult);
}

/// Without ARC a result may be in the pool already, where only the runtime can take it back.
bool mayTakeRequests(const Function &Method) {
  return (Method.hasFnAttribute(attribute::UsesARC) ||
          Method.hasFnAttribute(attribute::IsAccessor)) &&
         (Method.hasLocalLinkage() || symbolOf(Method) != Method.getName()) && !Method.isVarArg() &&
         Method.getCallingConv() == CallingConv::C && commandOf(Method)->use_empty() &&
         none_of(Method.args(), [](const Argument &Each) { return Each.hasByValAttr(); });
}

/// If every caller of a function would take its result back from the pool, it need not go there.
void returnRetainedIfClaimed(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &Each : F.uses()) {
    auto *Call = dyn_cast<CallBase>(Each.getUser());
    if (!Call || !Call->isCallee(&Each) || !hasAttachedRetain(*Call))
      return;
    Calls.push_back(Call);
  }
  postponeAutorelease(F);
  if (!F.hasFnAttribute(attribute::AutoreleasesResult))
    return;
  F.removeFnAttr(attribute::AutoreleasesResult);
  for (CallBase *Call : Calls)
    dropBundle(*Call, AttachedRetainBundle);
}

template <typename Visitor> void forEachCallTo(Function &F, StringRef Prefix, Visitor Visit) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (isa<CallInst>(I) && externalCallee(I).starts_with(Prefix))
      Calls.push_back(cast<CallInst>(&I));
  for (CallInst *Call : Calls)
    Visit(*Call);
}

void abstract(Function &F, const Method *AsMethod) {
  forEachCallTo(F, "objc_msg_lookup_super", undoPromotion);
  removeUnreachableBlocks(F);
  forEachCallTo(F, "objc_msg_lookup_super", abstractSuperSend);
  forEachCallTo(F, "llvm.objc.",
                [](CallInst &Call) { abstractCounting(cast<IntrinsicInst>(Call)); });
  if (AsMethod) {
    forEachCallTo(F, "objc_getProperty", abstractAccessor);
    forEachCallTo(F, "objc_setProperty_", abstractAccessor);
    if (std::optional<Accessor> Found = matchAccessor(F))
      recordAccessor(F, *Found);
    if (mayTakeRequests(F))
      F.addFnAttr(attribute::TakesRequests);
  }
  for (Instruction &I : instructions(F)) {
    if (!selectorSentBy(I).empty())
      cast<CallBase>(I).removeFnAttr(Attribute::NoMerge);
    // An offset is final before the class has an instance.
    if (offsetVariableOf(I))
      I.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(F.getContext(), {}));
    if (AsMethod && receiverOf(I) == selfOf(F))
      cast<CallBase>(I).addFnAttr(
          Attribute::get(F.getContext(), attribute::SentToSelf, AsMethod->Owner.spell()));
  }
}

} // namespace

PreservedAnalyses AbstractPass::run(Module &M, ModuleAnalysisManager &) {
  const MethodTable Methods(M);
  for_each(M, stopHoldingBack);
  for (Function &F : M)
    if (F.hasLocalLinkage() && F.hasFnAttribute(attribute::UsesARC) && mayRestructure(F))
      returnRetainedIfClaimed(F);
  for (Function &F : M)
    if (mayRestructure(F) || ((Methods.withBody(F) || isBlockBody(F)) && mayCopy(F)))
      abstract(F, Methods.withBody(F));
  return PreservedAnalyses::none();
}

} // namespace objcfast
