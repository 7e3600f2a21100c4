#include "Speculate/Alternatives.h"

#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/Query.h"
#include "Model/Reached.h"
#include "Speculate/Diamond.h"
#include "abi/custom.h"
#include "abi/slots.h"

#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Below this chance a guard's failure is part of the plan.
constexpr double Certain = 0.97;
constexpr uint64_t LargestStructInRegisters = 64;
constexpr double ChanceThatSearchFails = 1.0 / 16, NegligibleNilShare = 0.005;

/// Nil is otherwise left to the generic copy, so that one guard serves all that follows it. A
/// search, though, often finds nothing.
double chanceOfNil(const Send &Sent) {
  if (const Reached Seen = Reached::of(*Sent.Call); Seen.Total)
    return Seen.shareOf(Seen.Nil);
  std::optional<Send> Source = Send::match(*Diamond::originalOf(Sent.receiver()));
  bool IsFound = Source && Source->retainsResult() && foundation::findsObject(Source->name());
  return IsFound ? ChanceThatSearchFails : 0;
}

void dealWithNil(Diamond &Choice, const Send &Sent) {
  if (Sent.SuperClass)
    Choice.exitUnless(Choice.builder().CreateIsNotNull(Sent.receiver()));
  else if (double Chance = chanceOfNil(Sent); Chance > NegligibleNilShare && !Sent.ReturnsInMemory)
    Choice.yieldZeroUnless(Choice.builder().CreateIsNotNull(Sent.receiver()), 1 - Chance);
}

CallInst *guardFor(Diamond &Choice, const Send &Sent, Expectation Expected, StringRef Family) {
  if (Sent.SuperClass) {
    FixedClass Start = *fixedStartOf(Sent.SuperClass);
    Expected.Subject = Start.Variable;
    Expected.IsForInstances = Start.IsForInstances;
  }
  return Choice.emitGuard(Guard::on(Sent.receiver(), Expected), Family);
}

/// Says of the fast alternative's result what the original call's attribute says of its own.
void yieldObject(Diamond &Choice, const CallBase &Original, Value *Result) {
  if (Original.getType()->isPointerTy() &&
      Original.getFunction()->hasFnAttribute(attribute::UsesARC)) {
    if (Original.getAttributes().hasRetAttr(attribute::Owned))
      emit(Choice.builder(), Op::Own, Result);
    else if (!hasAttachedRetain(Original))
      emit(Choice.builder(), Op::HandOver, Result);
  }
  Choice.yield(Result);
}

Value *load(IRBuilder<> &Builder, Type *Loaded, Value *Ivar, AtomicOrdering Ordering) {
  LoadInst *Load = Builder.CreateLoad(Loaded->isIntegerTy(1) ? Builder.getInt8Ty() : Loaded, Ivar);
  Load->setAtomic(Ordering);
  return Builder.CreateTrunc(Load, Loaded);
}

void store(IRBuilder<> &Builder, Value *Stored, Value *Ivar, AtomicOrdering Ordering) {
  if (Stored->getType()->isIntegerTy(1))
    Stored = Builder.CreateZExt(Stored, Builder.getInt8Ty());
  Builder.CreateStore(Stored, Ivar)->setAtomic(Ordering);
}

bool holdsOnlyNumbers(Type *Held) {
  return Held->isAggregateType() ? all_of(Held->subtypes(), holdsOnlyNumbers)
                                 : !Held->isPointerTy();
}

/// The exit passes copies of structs, so that the fast copy can keep them in registers. A struct
/// with a pointer may hold a weak variable, which must not be moved.
void copyStructsAtExit(const Send &Sent) {
  CallBase &Call = *Sent.Call;
  Function &F = *Call.getFunction();
  for (Use &Address : Call.args()) {
    unsigned Index = Address.getOperandNo();
    bool IsResult = Index == 0 && Sent.ReturnsInMemory && isa<CallInst>(Call) &&
                    F.hasFnAttribute(attribute::IsC);
    Type *Held = IsResult ? Call.getParamStructRetType(0) : Call.getParamByValType(Index);
    if (!Held || !holdsOnlyNumbers(Held) || !isa<AllocaInst>(Address) ||
        F.getDataLayout().getTypeAllocSize(Held) > LargestStructInRegisters)
      continue;
    Value *Original = Address;
    AllocaInst *Copy = newLocal(F, Held);
    Copy->setAlignment(std::max(Copy->getAlign(), cast<AllocaInst>(Original)->getAlign()));
    uint64_t Size = F.getDataLayout().getTypeAllocSize(Held);
    IRBuilder<> Builder(&Call);
    Builder.CreateLifetimeStart(Copy);
    Builder.CreateMemCpy(Copy, Copy->getAlign(), Original, Call.getParamAlign(Index), Size);
    Address.set(Copy);
    if (!isa<CallInst>(Call))
      continue;
    cast<CallInst>(Call).setTailCall(false);
    Builder.SetInsertPoint(Call.getParent()->getTerminator());
    if (IsResult)
      Builder.CreateMemCpy(Original, Call.getParamAlign(0), Copy, Copy->getAlign(), Size);
    Builder.CreateLifetimeEnd(Copy);
  }
}

CallBase *callCopy(Diamond &Choice, const Send &Sent, Function &Copy) {
  CallBase *Call = Choice.call(&Copy, SmallVector<Value *>(Sent.Call->args()));
  for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
    for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet, Attribute::Alignment})
      if (Attribute Passed = Sent.Call->getParamAttr(Index, Kind); Passed.isValid())
        Call->addParamAttr(Index, Passed);
  if (Sent.retainsResult() && !Copy.hasFnAttribute(attribute::AutoreleasesResult))
    emit(Choice.builder(), Op::Retain, Call);
  yieldObject(Choice, *Sent.Call, Call);
  return Call;
}

} // namespace

SmallVector<CallBase *> callCandidates(const Send &Sent, ArrayRef<Candidate> Candidates,
                                       const MethodCopies &Copies) {
  Diamond Choice(*Sent.Call);
  dealWithNil(Choice, Sent);
  SmallVector<CallBase *> Calls;
  double Left = 1;
  for (const Candidate &Each : Candidates) {
    CallInst *Test =
        guardFor(Choice, Sent, {EXPECT_METHOD, false, nullptr, Sent.selector(), Each.Reached->Body},
                 Each.Reached->Owner.spell());
    if (Each.Share < Certain)
      Test->addFnAttr(Attribute::get(Test->getContext(), attribute::Uncertain));
    BasicBlock *Otherwise = nullptr;
    if (&Each == &Candidates.back())
      Choice.exitUnless(Test, Each.Share / Left);
    else
      Otherwise = Choice.tryFirst(Test, Each.Share / Left);
    Left -= Each.Share;
    Calls.push_back(callCopy(Choice, Sent, Copies.of(*Each.Reached->Body)));
    if (Otherwise)
      Choice.builder().SetInsertPoint(Otherwise);
  }
  copyStructsAtExit(Sent);
  return Calls;
}

SmallVector<CallBase *> inlineCall(CallBase &Call) {
  InlineFunctionInfo Info;
  [[maybe_unused]] InlineResult Result = InlineFunction(Call, Info, /*MergeAttributes=*/true);
  assert(Result.isSuccess() && "MethodCopies has ruled out every obstacle");
  return {Info.InlinedCallSites.begin(), Info.InlinedCallSites.end()};
}

void accessIvar(const Send &Sent, const Guess &Target, GlobalVariable &Offset) {
  Diamond Choice(*Sent.Call);
  IRBuilder<> &Builder = Choice.builder();
  dealWithNil(Choice, Sent);
  Choice.exitUnless(guardFor(
      Choice, Sent,
      {EXPECT_ACCESSOR, false, nullptr, Sent.selector(), Builder.getInt64(Target.Form), &Offset},
      Target.Family));
  Value *Ivar = Builder.CreateInBoundsGEP(Builder.getInt8Ty(), Sent.receiver(),
                                          emit(Builder, Op::IvarOffset, &Offset));
  bool IsAtomic = Target.Form & ACCESSOR_ATOMIC, Counts = Target.Form & ACCESSOR_COUNTS;
  AtomicOrdering Ordering = IsAtomic ? AtomicOrdering::Unordered : AtomicOrdering::NotAtomic;
  auto Fence = [&] {
    if (IsAtomic)
      Builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  Fence();
  if (!(Target.Form & ACCESSOR_SETS)) {
    Value *Loaded = load(Builder, Sent.Call->getType(), Ivar, Ordering);
    Fence();
    if (Counts)
      emit(Builder, Op::Retain, Loaded);
    return Choice.yield(Loaded);
  }
  Value *Stored = Sent.Call->getArgOperand(2), *Old = nullptr;
  if (Counts) {
    emit(Builder, Op::Retain, Stored);
    Old = Builder.CreateLoad(Stored->getType(), Ivar);
  }
  store(Builder, Stored, Ivar, Ordering);
  Fence();
  if (Counts)
    Choice.call(declare(*Offset.getParent(), Op::Release), Old);
  Choice.yield(nullptr);
}

void askQuery(const Send &Sent) {
  CallBase &Call = *Sent.Call;
  Diamond Choice(Call);
  IRBuilder<> &Builder = Choice.builder();
  if (!referencedClass(Sent.receiver()))
    Choice.yieldZeroUnless(Builder.CreateIsNotNull(Sent.receiver()),
                           1 - std::max(chanceOfNil(Sent), ChanceThatSearchFails));
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(Builder.getInt32(DeepestQuery));
  FunctionCallee Query = declare(*Call.getModule(), Op::Query);
  CallInst *Answer =
      Builder.CreateCall(queryTypeOf(*Call.getFunctionType()), Query.getCallee(), Arguments);
  // The call's type is not the declaration's, so LLVM would not look there.
  Answer->setAttributes(AttributeList::get(
      Call.getContext(), cast<Function>(Query.getCallee())->getAttributes().getFnAttrs(), {}, {}));
  for (unsigned Index = 0; Index < Call.arg_size(); ++Index)
    for (Attribute::AttrKind Kind : {Attribute::SExt, Attribute::ZExt})
      if (Call.paramHasAttr(Index, Kind))
        Answer->addParamAttr(Index, Kind);
  Choice.exitUnless(Builder.CreateExtractValue(Answer, 0));
  Value *Result = Builder.CreateExtractValue(Answer, 1);
  if (Sent.retainsResult())
    emit(Builder, Op::Retain, Result);
  Choice.yield(Result);
}

void skipRootInit(const Send &Sent, StringRef Family) {
  Diamond Choice(*Sent.Call);
  Choice.exitUnless(guardFor(Choice, Sent, {EXPECT_ROOT_INIT}, Family));
  yieldObject(Choice, *Sent.Call, Sent.receiver());
}

CallBase *allocateInline(CallBase &Call, ClassSide Receiver, const ClassLayout *Exactly,
                         const Method *Init) {
  Diamond Choice(Call);
  IRBuilder<> &Builder = Choice.builder();
  Value *Class = Call.getArgOperand(0);
  uint64_t SlotSize = Exactly ? slot_size_for(Exactly->InstanceSize, SLOT_GRANULE) : 0;
  if (Exactly && !referencedClass(Class)) {
    Class = Builder.CreateLoad(Class->getType(), Exactly->Reference);
    Choice.exitUnless(Builder.CreateICmpEQ(Class, Call.getArgOperand(0)));
  }
  SmallVector<Expectation> Expected{{EXPECT_PLAIN_ALLOC, true, nullptr, nullptr,
                                     SlotSize ? Builder.getInt64(SlotSize) : nullptr}};
  if (opOf(Call) == Op::New)
    Expected.push_back({EXPECT_ROOT_NEW});
  if (opOf(Call) != Op::Alloc && !Init)
    Expected.push_back({EXPECT_ROOT_INIT, true});
  Choice.exitUnless(Choice.emitGuard(Guard::on(Class, Expected), Receiver.spell()));
  CallInst *Object = emit(Builder, Op::Create, {Class, Builder.getInt64(SlotSize)});
  if (Exactly)
    Object->addFnAttr(Attribute::get(Call.getContext(), attribute::Instance, Receiver.Name));
  Call.getFunction()->addFnAttr(attribute::MayLoseObjects);
  Builder.CreateStore(Class, Object);
  if (opOf(Call) == Op::Alloc || !Init) {
    yieldObject(Choice, Call, Object);
    return nullptr;
  }
  Type *Pointer = Builder.getPtrTy();
  CallBase *Sent =
      Choice.call(Call.getModule()->getOrInsertFunction(
                      "objc_msgSend", FunctionType::get(Pointer, {Pointer, Pointer}, false)),
                  {Object, Init->Selector});
  Sent->addFnAttr(Attribute::get(Call.getContext(), attribute::SentToSelf,
                                 ClassSide{Receiver.Name, false}.spell()));
  yieldObject(Choice, Call, Sent);
  return Sent;
}

void useRootMethod(CallBase &Call) {
  Diamond Choice(Call);
  IRBuilder<> &Builder = Choice.builder();
  Value *Object = Call.getArgOperand(0);
  auto Require = [&](unsigned Method) {
    Choice.exitUnless(
        emit(Builder, Op::HasRootMethods, {Object, Builder.getInt32(CUSTOM_CLASS | Method)}));
  };
  auto ClassOfObject = [&] {
    return referencedClass(Object) ? Object : emit(Builder, Op::RootClass, Object);
  };
  Value *Result = nullptr;
  if (opOf(Call) == Op::Class) {
    Require(CUSTOM_CLASS);
    Result = ClassOfObject();
  } else if (opOf(Call) == Op::IsKindOfClass) {
    Require(CUSTOM_IS_KIND_OF_CLASS);
    Result = emit(Builder, Op::RootIsKindOfClass, {Object, Call.getArgOperand(1)});
  } else {
    Require(CUSTOM_IS_MEMBER_OF_CLASS);
    Result = Builder.CreateICmpEQ(ClassOfObject(), Call.getArgOperand(2));
  }
  Choice.yield(Builder.CreateZExtOrBitCast(Result, Call.getType()));
}

void assumeNil(CallBase &Release) {
  Diamond Choice(Release);
  Choice.exitUnless(Choice.builder().CreateIsNull(Release.getArgOperand(0)));
  Choice.yield(nullptr);
}

} // namespace objcfast
