#include "Speculate/Alternatives.h"

#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Guard.h"
#include "Model/Query.h"
#include "Speculate/Diamond.h"
#include "abi/custom.h"

#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace objcfast {
namespace {

void guard(Diamond &Choice, const Guard &Wanted, StringRef Family = "") {
  CallInst *Test = Wanted.emit(Choice.builder());
  if (!Family.empty())
    Test->addFnAttr(Attribute::get(Test->getContext(), attribute::Declared, Family));
  Choice.exitUnless(Test);
}

/// Nil is otherwise left to the generic copy, so that one guard serves all that follows it. A
/// search, though, often finds nothing.
bool mayWellBeNil(Value *Receiver) {
  std::optional<Send> Source = Send::match(*Diamond::originalOf(Receiver));
  return Source && Source->retainsResult() && foundation::findsObject(Source->name());
}

void guardSend(Diamond &Choice, const Send &Sent, Expectation Expected, StringRef Family) {
  if (mayWellBeNil(Sent.receiver()) && !Sent.ReturnsInMemory)
    Choice.yieldZeroIfNil(Sent.receiver());
  if (Sent.SuperClass) {
    FixedClass Start = *fixedStartOf(Sent.SuperClass);
    Expected.Subject = Start.Variable;
    Expected.IsForInstances = Start.IsForInstances;
  }
  guard(Choice, Guard::on(Sent.receiver(), Expected), Family);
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

} // namespace

SmallVector<CallBase *> inlineMethod(const Send &Sent, const Guess &Target, Function &Copy) {
  Diamond Choice(*Sent.Call);
  if (Sent.SuperClass)
    Choice.exitUnless(Choice.builder().CreateIsNotNull(Sent.receiver()));
  guardSend(Choice, Sent, {EXPECT_METHOD, false, nullptr, Sent.selector(), Target.Body->Body},
            Target.Family);
  CallBase *Call = Choice.call(&Copy, SmallVector<Value *>(Sent.Call->args()));
  for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
    for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet, Attribute::Alignment})
      if (Attribute Passed = Sent.Call->getParamAttr(Index, Kind); Passed.isValid())
        Call->addParamAttr(Index, Passed);
  if (Sent.retainsResult() && !Copy.hasFnAttribute(attribute::AutoreleasesResult))
    emit(Choice.builder(), Op::Retain, Call);
  yieldObject(Choice, *Sent.Call, Call);

  InlineFunctionInfo Info;
  [[maybe_unused]] InlineResult Result = InlineFunction(*Call, Info, /*MergeAttributes=*/true);
  assert(Result.isSuccess() && "MethodCopies has ruled out every obstacle");
  return {Info.InlinedCallSites.begin(), Info.InlinedCallSites.end()};
}

void accessIvar(const Send &Sent, const Guess &Target, GlobalVariable &Offset) {
  Diamond Choice(*Sent.Call);
  IRBuilder<> &Builder = Choice.builder();
  guardSend(
      Choice, Sent,
      {EXPECT_ACCESSOR, false, nullptr, Sent.selector(), Builder.getInt64(Target.Form), &Offset},
      Target.Family);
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
    Choice.yieldZeroIfNil(Sent.receiver());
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

void skipRootInit(const Send &Sent) {
  Diamond Choice(*Sent.Call);
  guardSend(Choice, Sent, {EXPECT_ROOT_INIT}, "");
  yieldObject(Choice, *Sent.Call, Sent.receiver());
}

CallBase *allocateInline(CallBase &Call, const ReceiverClass &Receiver, uint64_t SlotSize,
                         const Method *Init) {
  Diamond Choice(Call);
  IRBuilder<> &Builder = Choice.builder();
  Value *Class = Call.getArgOperand(0);
  SmallVector<Expectation> Expected{{EXPECT_PLAIN_ALLOC, true, nullptr, nullptr,
                                     SlotSize ? Builder.getInt64(SlotSize) : nullptr}};
  if (opOf(Call) == Op::New)
    Expected.push_back({EXPECT_ROOT_NEW});
  if (opOf(Call) != Op::Alloc && !Init)
    Expected.push_back({EXPECT_ROOT_INIT, true});
  guard(Choice, Guard::on(Class, Expected), Receiver.Class.spell());
  Value *Object = emit(Builder, Op::Create, {Class, Builder.getInt64(SlotSize)});
  Choice.exitUnless(Builder.CreateIsNotNull(Object));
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
                                 ClassSide{Receiver.Class.Name, false}.spell()));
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
