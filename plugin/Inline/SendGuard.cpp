#include "Inline/SendGuard.h"

#include "Inline/Diamond.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned SiteCasesField = 4;
constexpr uint32_t Usually = 2000, Sometimes = 100, Rarely = 1;

Value *emitAccessor(IRBuilder<> &Builder, const Send &Sent, site_kind Kind, Value *Offset) {
  Value *Ivar = Builder.CreateInBoundsGEP(Builder.getInt8Ty(), Sent.receiver(), Offset);
  // The accessor may be atomic, which for these types only means that the access is whole.
  auto Load = [&](Type *Loaded) {
    LoadInst *Value = Builder.CreateLoad(Loaded, Ivar);
    Value->setAtomic(AtomicOrdering::Unordered);
    return Value;
  };
  auto Count = [&](Intrinsic::ID Operation, Value *Object) {
    Builder.CreateIntrinsic(Operation, ArrayRef<Type *>(), {Object})->setDoesNotThrow();
  };
  if (Sent.argumentCount() == 0) {
    Value *Loaded = Load(Sent.Call->getType());
    if (Kind == SITE_GET_RETAINED)
      Count(Intrinsic::objc_retain, Loaded);
    return Loaded;
  }
  Value *Stored = Sent.Call->getArgOperand(2);
  if (Kind != SITE_SET_STRONG) {
    Builder.CreateStore(Stored, Ivar)->setAtomic(AtomicOrdering::Unordered);
    return nullptr;
  }
  Count(Intrinsic::objc_retain, Stored);
  Value *Old = Builder.CreateLoad(Stored->getType(), Ivar);
  Builder.CreateStore(Stored, Ivar);
  Count(Intrinsic::objc_release, Old);
  return nullptr;
}

} // namespace

GlobalVariable *SendGuard::siteFor(const Send &Sent, const SendPlan &Plan) {
  // A case that learns its value serves one family of classes, so it is kept to one receiver.
  SmallVector<uintptr_t, 4> Key{reinterpret_cast<uintptr_t>(Sent.selector())};
  for (const SendCase &Case : Plan.Cases) {
    Value *Subject = Sent.SuperLookup ? Sent.SuperClass : Sent.receiver();
    if (referencedClass(Subject))
      Subject = cast<LoadInst>(Subject)->getPointerOperand();
    Key.append({Case.Kind, reinterpret_cast<uintptr_t>(Case.Body ? Case.Body : Subject)});
  }
  GlobalVariable *&Site = Sites[Key];
  if (Site)
    return Site;

  IRBuilder<> Constants(M.getContext());
  Constant *Null = ConstantPointerNull::get(Constants.getPtrTy());
  SmallVector<Constant *> Cases;
  for (const SendCase &Case : Plan.Cases)
    Cases.push_back(
        ConstantStruct::getAnon({Constants.getInt64(~UINT64_C(0)), Case.Body ? Case.Body : Null,
                                 Constants.getInt32(Case.Kind), Constants.getInt32(0)}));
  Constant *Contents = ConstantStruct::getAnon(
      {cast<Constant>(Sent.selector()), Null, Constants.getInt32(0),
       Constants.getInt32(Cases.size()),
       ConstantArray::get(ArrayType::get(Cases[0]->getType(), Cases.size()), Cases)});
  Site = new GlobalVariable(M, Contents->getType(), /*isConstant=*/false,
                            GlobalValue::PrivateLinkage, Contents, "objcfast.site." + Sent.name());
  // The runtime keeps the site's address, and changes it from any thread.
  Site->setExternallyInitialized(true);
  Site->setAlignment(Align(8));
  return Site;
}

/// A pointer whose isa serves for the receiver's, or null if the receiver must be tested first.
Value *SendGuard::followableReceiver(const Send &Sent, const SendPlan &Plan) {
  if (Plan.Test == ReceiverTest::Own && Plan.ServesTagged && Plan.Cases.empty()) {
    IRBuilder<> Builder(Sent.Call);
    return Paths.call(Builder, "pointer_or_stand_in", Sent.receiver());
  }
  if (Plan.Test != ReceiverTest::Shared)
    return Plan.Test == ReceiverTest::None ? Sent.receiver() : nullptr;
  Value *&Followable = StandIns[{Sent.receiver(), Plan.ServesTagged}];
  if (!Followable) {
    BasicBlock &Entry = Sent.Call->getFunction()->getEntryBlock();
    IRBuilder<> Builder(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
    Followable =
        Paths.call(Builder, Plan.ServesTagged ? "pointer_or_stand_in" : "pointer_or_nil_stand_in",
                   Sent.receiver());
  }
  return Followable;
}

void SendGuard::probeCache(const Send &Sent, Value *Followable) {
  IRBuilder<> Builder(Sent.Call);
  Sent.Call->setCalledOperand(
      Paths.call(Builder, "probe",
                 {Followable ? Followable : Sent.receiver(), Builder.getInt1(Followable),
                  Sent.selector(), Sent.Call->getCalledOperand()}));
}

void SendGuard::routeThroughSite(const Send &Sent, GlobalVariable *Site) {
  if (!Sent.SuperLookup) {
    StringRef Name = Sent.ReturnsInMemory ? ENTRY_NAME(site_send_stret) : ENTRY_NAME(site_send);
    FunctionType *Untyped = FunctionType::get(Site->getType(), /*isVarArg=*/true);
    Sent.Call->setCalledOperand(M.getOrInsertFunction(Name, Untyped).getCallee());
    Sent.Call->setArgOperand(Sent.selectorIndex(), Site);
    return;
  }
  IRBuilder<> Builder(Sent.SuperLookup);
  Type *Pointer = Builder.getPtrTy();
  CallInst *Lookup = Builder.CreateCall(
      M.getOrInsertFunction(ENTRY_NAME(site_lookup_super),
                            FunctionType::get(Pointer, {Pointer, Pointer, Pointer}, false)),
      {Sent.receiver(), Sent.SuperClass, Site});
  Lookup->setDoesNotThrow();
  Sent.SuperLookup->replaceAllUsesWith(Lookup);
  Sent.SuperLookup->eraseFromParent();
}

SmallVector<CallBase *> SendGuard::apply(const Send &Sent, const SendPlan &Plan) {
  Value *Followable = followableReceiver(Sent, Plan);
  if (Plan.Cases.empty()) {
    probeCache(Sent, Followable);
    return {};
  }
  GlobalVariable *Site = siteFor(Sent, Plan);
  if (Sent.SuperLookup)
    Sent.SuperLookup->moveBefore(*Sent.Call->getParent(), Sent.Call->getIterator());
  Diamond Choice(*Sent.Call, Sent.SuperLookup ? *Sent.SuperLookup : *Sent.Call);
  IRBuilder<> &Builder = Choice.builder();
  Type *Result = Sent.Call->getType();

  if (!Followable) {
    BasicBlock *Nil = Choice.newBlock("nil"), *NotNil = Choice.newBlock("not.nil");
    Choice.branch(Builder.CreateIsNull(Sent.receiver()), Nil, Sometimes, NotNil, Usually);
    Builder.SetInsertPoint(Nil);
    Choice.yield(Result->isVoidTy() ? nullptr : Constant::getNullValue(Result));
    Builder.SetInsertPoint(NotNil);
  }
  if (!Followable && Plan.ServesTagged) {
    Followable = Paths.call(Builder, "pointer_or_stand_in", Sent.receiver());
  } else if (!Followable && !Sent.SuperLookup) {
    BasicBlock *Untagged = Choice.newBlock("untagged");
    Choice.branch(Paths.call(Builder, "is_tagged", Sent.receiver()), Choice.slow(), Rarely,
                  Untagged, Usually);
    Builder.SetInsertPoint(Untagged);
  }
  Value *Class = Sent.SuperLookup
                     ? Sent.SuperClass
                     : Paths.call(Builder, "isa_of", Followable ? Followable : Sent.receiver());

  SmallVector<CallBase *> DirectCalls;
  for (auto [Index, Case] : enumerate(Plan.Cases)) {
    Value *Guard = Builder.CreateInBoundsGEP(
        Site->getValueType(), Site,
        {Builder.getInt32(0), Builder.getInt32(SiteCasesField), Builder.getInt32(Index)});
    auto CasesLeft = static_cast<uint32_t>(Plan.Cases.size() - Index - 1);
    BasicBlock *Hit = Choice.newBlock("hit"),
               *Miss = CasesLeft ? Choice.newBlock("next") : Choice.slow();
    Choice.branch(Paths.call(Builder, "case_accepts", {Guard, Class}), Hit, Usually, Miss,
                  CasesLeft * Usually * 3 / 4 + Rarely);
    Builder.SetInsertPoint(Hit);
    if (Case.Kind == SITE_KNOWN_METHOD) {
      DirectCalls.push_back(Choice.yieldCall(Case.Body));
    } else if (Case.Kind == SITE_DEFAULT_INIT) {
      Choice.yield(Sent.receiver());
    } else if (Case.Kind == SITE_ANY_METHOD || Case.Kind == SITE_RETAINING_METHOD) {
      LoadInst *Imp = Builder.CreateLoad(Builder.getPtrTy(),
                                         Paths.call(Builder, "case_target", {Guard, Class}));
      Imp->setMetadata(TargetCallAttribute, MDNode::get(M.getContext(), {}));
      Choice.yieldCall(Imp)->addFnAttr(
          Attribute::get(M.getContext(), TargetCallAttribute,
                         Case.Kind == SITE_RETAINING_METHOD ? StringRef(RetainingTarget) : ""));
    } else {
      Choice.yield(
          emitAccessor(Builder, Sent, Case.Kind, Paths.call(Builder, "case_value", Guard)));
    }
    if (CasesLeft)
      Builder.SetInsertPoint(Miss);
  }
  routeThroughSite(Sent, Site);
  return DirectCalls;
}

} // namespace objcfast
