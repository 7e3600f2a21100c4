#include "Escape/VirtualObject.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Heat.h"
#include "Speculate/Diamond.h"
#include "abi/slots.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <deque>

using namespace llvm;

namespace objcfast {
namespace {

constexpr uint64_t IsaSize = 8;
constexpr int FieldGrowth = 6, FlagTestGrowth = 8;
/// Of how often the object is made.
constexpr double LeastWarmShare = 0.1;
constexpr double ChanceOfObject = 0.75;

bool takesReceiverForClass(const Guard &Test) {
  return any_of(Test.Expected,
                [](const Expectation &Each) { return !Each.Subject && Each.IsForInstances; });
}

Value *fieldIn(IRBuilderBase &Builder, Value *Object, uint64_t Offset) {
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Object, Offset);
}

} // namespace

State Family::passedBy(const Use &Incoming) const {
  bool IsNil = isa<ConstantData>(Incoming);
  auto Found = Bequests.find(&Incoming);
  return Found != Bequests.end() ? Found->second : State{.MayBeNil = IsNil, .MayBeReal = !IsNil};
}

VirtualObject::VirtualObject(Instruction &Origin, const Family &Kin, const MethodTable &Methods)
    : Origin(Origin), Kin(Kin), Form(*Kin.Form), Methods(Methods), Followed(Origin) {
  Followed.Initial = Kin.States.lookup(&Origin);
  Followed.IsWarm = [&](const BasicBlock &Block) {
    // A block that another object's removal has split off has no frequency.
    double Here = frequencyOf(*Kin.Frequencies, Block.front());
    return !Here || Here >= LeastWarmShare * frequencyOf(*Kin.Frequencies, Origin);
  };
  collectUses(Origin);
  Found = follow(Followed);
  noteWrittenFields(Written);
}

void VirtualObject::collectUses(Value &Address) {
  for (Use &Each : Address.uses()) {
    auto *User = cast<Instruction>(Each.getUser());
    if (isa<GetElementPtrInst>(User) && User->getType()->isPointerTy()) {
      Addresses.push_back(User);
      collectUses(*User);
      continue;
    }
    bool IsHeir = isa<PHINode>(User) && &Address == &Origin && is_contained(Kin.Members, User) &&
                  !Kin.Disinherited.contains(&Each);
    (IsHeir ? Followed.Heirs : Followed.Uses).push_back(&Each);
    if (isa<PHINode>(User))
      continue;
    Role &Does = Followed.Roles[User];
    Does = std::max(Does, roleOf(Each));
  }
}

std::optional<VirtualObject::Field> VirtualObject::fieldAt(const Use &Address) const {
  auto *Access = cast<Instruction>(Address.getUser());
  std::optional<uint64_t> Offset = offsetWithin(Origin, *Address, Methods);
  if (!Offset || Access->isVolatile())
    return std::nullopt;
  Field Touched{*Offset, 0, nullptr};
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(Access);
      Bulk && isa<ConstantInt>(Bulk->getLength())) {
    Touched.Size = cast<ConstantInt>(Bulk->getLength())->getLimitedValue(UINT32_MAX);
  } else if (isa<LoadInst>(Access) ||
             (isa<StoreInst>(Access) &&
              Address.getOperandNo() == StoreInst::getPointerOperandIndex())) {
    Touched.Held = getLoadStoreType(Access);
    TypeSize Size = Access->getDataLayout().getTypeStoreSize(Touched.Held);
    Touched.Size = Size.isScalable() ? 0 : Size.getFixedValue();
  }
  bool IsInside = Touched.Size && Touched.Offset + Touched.Size <= Form.Layout.InstanceSize;
  return IsInside ? std::optional(Touched) : std::nullopt;
}

Role VirtualObject::roleOf(const Use &Each) const {
  auto *User = cast<Instruction>(Each.getUser());
  if (std::optional<Field> Touched = fieldAt(Each)) {
    bool KeepsClass = Touched->Offset >= IsaSize || isa<LoadInst>(User) ||
                      (isa<StoreInst>(User) && Touched->Offset == 0 && !isa<PHINode>(Origin) &&
                       User->getOperand(0) == Origin.getOperand(0));
    return KeepsClass ? Role::Looks : Role::Escapes;
  }
  if (Each != &Origin)
    return Role::Escapes;
  if (const auto *Test = dyn_cast<ICmpInst>(User))
    return Test->isEquality() ? Role::Looks : Role::Escapes;
  switch (Each.getOperandNo() == 0 ? opOf(*User) : Op::Other) {
  case Op::Retain:
    return Role::Retains;
  case Op::Release:
    return Role::Releases;
  case Op::Own:
    return Role::Owns;
  case Op::HandOver:
    return Role::HandsOver;
  case Op::Guard:
    return takesReceiverForClass(Guard::read(*cast<CallBase>(User))) ? Role::Escapes : Role::Looks;
  case Op::HasRootMethods:
  case Op::RootClass:
  case Op::RootIsKindOfClass:
    return Role::Looks;
  default:
    return Role::Escapes;
  }
}

void VirtualObject::noteWrittenFields(SmallVectorImpl<Field> &Fields) const {
  for (auto [User, Successor, Was] : Found.Virtual) {
    if (!isa<StoreInst, MemIntrinsic>(User))
      continue;
    const Use &Address = User->getOperandUse(isa<StoreInst>(User));
    if (std::optional<Field> Touched = fieldAt(Address);
        Touched && Touched->Offset >= IsaSize && !is_contained(Fields, *Touched))
      Fields.push_back(*Touched);
  }
}

int VirtualObject::growth() const {
  int Each =
      estimateSize(*Kin.Members.front()) + FieldGrowth * static_cast<int>(Written.size() + 1);
  int Growth = Each * static_cast<int>(Found.Births.size()) - estimateSize(Origin);
  for (auto [User, Successor, Was] : Found.Virtual)
    Growth += Was.MayBeReal ? FlagTestGrowth : -estimateSize(*User);
  return Growth;
}

AllocaInst *VirtualObject::newImage() const {
  AllocaInst *Made =
      newLocal(*Origin.getFunction(),
               ArrayType::get(Type::getInt8Ty(Origin.getContext()), Form.Layout.InstanceSize));
  Made->setAlignment(Align(SLOT_GRANULE));
  return Made;
}

Value *VirtualObject::loadClass(IRBuilderBase &Builder) const {
  return Builder.CreateLoad(Builder.getPtrTy(), Form.Layout.Reference);
}

void VirtualObject::copyFields(IRBuilderBase &Builder, Value *From, Value *To) const {
  for (auto [Offset, Size, Type] : Written) {
    Value *Source = fieldIn(Builder, From, Offset), *Target = fieldIn(Builder, To, Offset);
    Align Alignment = commonAlignment(Align(SLOT_GRANULE), Offset);
    if (Type)
      Builder.CreateAlignedStore(Builder.CreateAlignedLoad(Type, Source, Alignment), Target,
                                 Alignment);
    else
      Builder.CreateMemCpy(Target, Alignment, Source, Alignment, Size);
  }
}

CallBase *VirtualObject::allocate(Instruction &Before, References Held) const {
  IRBuilder<> Builder(&Before);
  Value *Class = loadClass(Builder);
  auto *Object = cast<CallBase>(Builder.Insert(Kin.Members.front()->clone()));
  Object->setArgOperand(0, Class);
  Object->addFnAttr(Attribute::get(Object->getContext(), attribute::Delayed));
  Builder.CreateStore(Class, Object);
  copyFields(Builder, Image, Object);
  if (Held.Owned)
    emit(Builder, Op::Own, Object);
  for (int Reference = 2; Reference <= Held.Count; ++Reference) {
    emit(Builder, Op::Retain, Object);
    if (Reference > Held.Owned)
      emit(Builder, Op::HandOver, Object);
  }
  return Object;
}

Value *VirtualObject::isVirtual(IRBuilderBase &Builder) const {
  return Builder.CreateLoad(Builder.getInt1Ty(), Flag);
}

Value *VirtualObject::loadBorn(IRBuilderBase &Builder) const {
  return Builder.CreateLoad(Builder.getPtrTy(), Born);
}

double VirtualObject::chanceOfVirtual(State Was) const {
  return (Was.MayBeReal ? 1 - Kin.RealShare : 1) * (Was.MayBeNil ? ChanceOfObject : 1);
}

/// SROA makes a branch of a select that is only loaded from or stored to.
Value *VirtualObject::either(Instruction &User, State Was, Value *Address, Value *IfVirtual) const {
  if (!Was.isMixed())
    return IfVirtual;
  IRBuilder<> Builder(&User);
  // No guard need have vouched for the offsets in a real object.
  Value *IfReal = Was.MayBeReal ? rebase(Address, Origin, loadBorn(Builder), Builder)
                                : Constant::getNullValue(IfVirtual->getType());
  auto *Choice = cast<SelectInst>(Builder.CreateSelect(isVirtual(Builder), IfVirtual, IfReal));
  Choice->setMetadata(LLVMContext::MD_prof, weightsFor(User.getContext(), chanceOfVirtual(Was)));
  return Choice;
}

CallBase *VirtualObject::bear(Instruction &Before, State Was) const {
  IRBuilder<> Builder(&Before);
  if (Was.isMixed())
    Builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(isVirtual(Builder), &Before, /*Unreachable=*/false,
                                  weightsFor(Before.getContext(), chanceOfVirtual(Was))));
  CallBase *Object = allocate(*Builder.GetInsertPoint(), Was.Held);
  Builder.CreateStore(Object, Born);
  Builder.CreateStore(Builder.getFalse(), Flag);
  return Object;
}

/// Its class may have gained a -dealloc meanwhile. If no unknown code has run, this guard is
/// merged.
void VirtualObject::die(CallBase &Release, State Was) const {
  Diamond Choice(Release);
  IRBuilder<> &Builder = Choice.builder();
  auto MakeRelease = [&](Value *Object) {
    CallBase *Made = Choice.call(declare(*Origin.getModule(), Op::Release), Object);
    if (Release.doesNotThrow())
      Made->setDoesNotThrow();
  };
  // The ownership analysis understands a test for nil, and would not understand the flag.
  if (Was.MayBeReal) {
    Value *Real = loadBorn(Builder);
    BasicBlock *Otherwise = Choice.tryFirst(Builder.CreateIsNotNull(Real), Kin.RealShare);
    MakeRelease(Real);
    Choice.yield(nullptr);
    Builder.SetInsertPoint(Otherwise);
  }
  if (Was.isMixed())
    Choice.yieldZeroUnless(isVirtual(Builder), ChanceOfObject);
  Choice.exitUnless(
      Choice.emitGuard({nullptr, {Form.Dealloc}}, ClassSide{Form.Name, false}.spell()));
  for (uint64_t Offset : Form.StrongIvars)
    MakeRelease(Builder.CreateLoad(Builder.getPtrTy(), fieldIn(Builder, Image, Offset)));
  Choice.yield(nullptr);
  // No later round is to remove it.
  bear(Release, {.MayBeVirtual = true, .Held = {1, 1}})->removeFnAttr(attribute::Instance);
  Builder.SetInsertPoint(&Release);
  Release.setArgOperand(0, loadBorn(Builder));
}

/// Nothing can have changed its class.
void VirtualObject::replaceGuard(CallBase &Test, State Was) const {
  Guard OfClass{nullptr, Guard::read(Test).Expected};
  bool IsHopeless = expectsOtherMethod(OfClass, Form.Name, Methods);
  for (Expectation &Each : OfClass.Expected) {
    if (!Each.Subject) {
      assert(!Each.IsForInstances && "such a guard is no mere look");
      Each.Subject = Form.Layout.Reference;
      Each.IsForInstances = true;
    }
  }
  auto *OfVirtual = &Test;
  if (Was.isMixed()) {
    Diamond Choice(Test);
    Choice.exitUnless(isVirtual(Choice.builder()), Was.MayBeReal ? 1 - Kin.RealShare : 1);
    Choice.yield(OfVirtual = cast<CallBase>(Choice.builder().Insert(Test.clone())));
    IRBuilder<> Builder(&Test);
    if (Was.MayBeReal)
      Test.setArgOperand(0, loadBorn(Builder));
    else
      makeFail(Test);
  }
  OfVirtual->removeFnAttr(attribute::Uncertain);
  if (IsHopeless)
    makeFail(*OfVirtual);
  else
    OfClass.replace(*OfVirtual);
}

void VirtualObject::doWithout(Instruction &User, State Was) {
  IRBuilder<> Builder(&User);
  Op Kind = opOf(User);
  if (const auto *Test = dyn_cast<ICmpInst>(&User); Test && !Was.isMixed()) {
    bool IsSame = Test->getOperand(0) == Test->getOperand(1);
    User.replaceAllUsesWith(Builder.getInt1(IsSame == Test->isTrueWhenEqual()));
    return; // It stays, since it may be another member's user too.
  }
  if (Kind == Op::Guard)
    return replaceGuard(cast<CallBase>(User), Was);
  if (Kind == Op::RootClass && !Was.MayBeReal) {
    User.replaceAllUsesWith(loadClass(Builder));
    return eraseCall(cast<CallBase>(User));
  }
  if (isa<ICmpInst>(User) ||
      is_contained({Op::HasRootMethods, Op::RootClass, Op::RootIsKindOfClass}, Kind)) {
    // These read nothing but the isa.
    if (!StandIn)
      StandIn = newLocal(*User.getFunction(), Builder.getPtrTy());
    if (Kind != Op::Other)
      Builder.CreateStore(loadClass(Builder), StandIn);
    User.replaceUsesOfWith(&Origin, either(User, Was, &Origin, StandIn));
  } else if (Kind == Op::Other) {
    Was.MayBeNil = false; // No program may follow that.
    for (Use &Address : User.operands())
      if (std::optional<uint64_t> Offset = offsetWithin(Origin, *Address, Methods))
        Address.set(either(User, Was, Address, fieldIn(Builder, Image, *Offset)));
  } else if (Was.MayBeReal) {
    User.setOperand(0, loadBorn(Builder)); // Counting does nothing to nil.
  } else {
    eraseCall(cast<CallBase>(User));
  }
}

void VirtualObject::start() {
  IRBuilder<> Builder(&**Origin.getInsertionPointAfterDef());
  Builder.CreateMemSet(Image, Builder.getInt8(0), Form.Layout.InstanceSize, Image->getAlign());
  Builder.CreateStore(loadClass(Builder), Image);
  if (auto *Phi = dyn_cast<PHINode>(&Origin)) {
    copyFields(Builder, InheritedImage, Image);
    Builder.CreateStore(Builder.CreateLoad(Builder.getInt1Ty(), InheritedFlag), Flag);
    Builder.CreateStore(Phi, Born);
    AllocaInst *Undefined = newImage();
    for (BasicBlock *From : Phi->blocks()) {
      Builder.SetInsertPoint(From->getTerminator());
      Builder.CreateStore(Builder.getFalse(), InheritedFlag);
      // Or what an earlier object had would be carried along.
      copyFields(Builder, Undefined, InheritedImage);
    }
  } else {
    Builder.CreateStore(Builder.getTrue(), Flag);
    Builder.CreateStore(Constant::getNullValue(Origin.getType()), Born);
  }
}

void VirtualObject::bequeath(const Life::Bequest &Passed, const VirtualObject &Heir) const {
  IRBuilder<> Builder(cast<PHINode>(Heir.Origin).getIncomingBlock(*Passed.Heir)->getTerminator());
  copyFields(Builder, Image, Heir.InheritedImage);
  Builder.CreateStore(isVirtual(Builder), Heir.InheritedFlag);
}

void VirtualObject::finish() {
  for (auto [User, Successor, Was] : Found.Virtual) {
    if (any_of(Found.Deaths, [&](const Life::Event &Each) { return Each.At == User; }))
      die(*cast<CallBase>(User), Was);
    else
      doWithout(*User, Was);
  }
  for (Instruction *Address : reverse(Addresses))
    Address->eraseFromParent();
}

void VirtualObject::remove(const Family &Kin, const MethodTable &Methods) {
  std::deque<VirtualObject> Objects;
  SmallVector<Field> Written;
  DenseMap<const User *, VirtualObject *> ByOrigin;
  for (Instruction *Member : Kin.Members) {
    VirtualObject &Added = *(ByOrigin[Member] = &Objects.emplace_back(*Member, Kin, Methods));
    Function &F = *Member->getFunction();
    Added.noteWrittenFields(Written);
    Added.Image = Added.newImage();
    Added.Born = newLocal(F, Member->getType());
    Added.Flag = newLocal(F, Type::getInt1Ty(F.getContext()));
    if (isa<PHINode>(Member)) {
      Added.InheritedImage = Added.newImage();
      Added.InheritedFlag = newLocal(F, Type::getInt1Ty(F.getContext()));
    }
  }
  for (VirtualObject &Each : Objects) {
    Each.Written = Written;
    Each.start();
  }
  for (VirtualObject &Each : Objects) {
    for (auto [Before, Successor, Was] : Each.Found.Births)
      Each.bear(*Before, Was);
    for (const Life::Bequest &Passed : Each.Found.Bequests)
      if (Passed.Was.MayBeVirtual)
        Each.bequeath(Passed, *ByOrigin[Passed.Heir->getUser()]);
    useWhatIsBorn(Each.Followed, Each.Found, *Each.Born);
  }
  for (VirtualObject &Each : Objects)
    Each.finish();
  // A phi stays, as what merges the real objects.
  for (Instruction *Create : make_filter_range(Kin.Members, IsaPred<CallBase>)) {
    Create->replaceAllUsesWith(PoisonValue::get(Create->getType()));
    Create->eraseFromParent();
  }
}

} // namespace objcfast
