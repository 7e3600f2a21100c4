#include "Escape/VirtualObject.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Speculate/Diamond.h"
#include "abi/slots.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

#include <deque>

using namespace llvm;

namespace objcfast {
namespace {

constexpr uint64_t IsaSize = 8;
constexpr int FieldGrowth = 6;

bool takesReceiverForClass(const Guard &Test) {
  return any_of(Test.Expected,
                [](const Expectation &Each) { return !Each.Subject && Each.IsForInstances; });
}

Value *fieldIn(IRBuilderBase &Builder, Value *Object, uint64_t Offset) {
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Object, Offset);
}

} // namespace

VirtualObject::VirtualObject(Instruction &Origin, const Family &Kin, const MethodTable &Methods)
    : Origin(Origin), Kin(Kin), Form(*Kin.Form), Methods(Methods), Followed(Origin) {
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
    bool IsHeir = isa<PHINode>(User) && is_contained(Kin.Members, User);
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
  for (Instruction *User : Found.Virtual) {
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
  for (const Instruction *User : Found.Virtual)
    Growth -= estimateSize(*User);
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

/// Its class may have gained a -dealloc meanwhile. If no unknown code has run, this guard is
/// merged.
void VirtualObject::die(CallBase &Release) const {
  Diamond Choice(Release);
  IRBuilder<> &Builder = Choice.builder();
  Choice.exitUnless(Guard{nullptr, {Form.Dealloc}}.emit(Builder));
  for (uint64_t Offset : Form.StrongIvars) {
    CallBase *Made =
        Choice.call(declare(*Origin.getModule(), Op::Release),
                    Builder.CreateLoad(Builder.getPtrTy(), fieldIn(Builder, Image, Offset)));
    if (Release.doesNotThrow())
      Made->setDoesNotThrow();
  }
  Choice.yield(nullptr);
  CallBase *Last = allocate(Release, {1, 1});
  Last->removeFnAttr(attribute::Instance); // No later round is to remove it.
  Release.setArgOperand(0, Last);
}

/// Nothing can have changed its class.
void VirtualObject::replaceGuard(CallBase &Test) const {
  Guard OfClass{nullptr, Guard::read(Test).Expected};
  for (Expectation &Each : OfClass.Expected) {
    if (!Each.Subject) {
      assert(!Each.IsForInstances && "such a guard is no mere look");
      Each.Subject = Form.Layout.Reference;
      Each.IsForInstances = true;
    }
  }
  OfClass.replace(Test);
}

void VirtualObject::doWithout(Instruction &User) const {
  IRBuilder<> Builder(&User);
  if (const auto *Test = dyn_cast<ICmpInst>(&User)) {
    bool IsSame = Test->getOperand(0) == Test->getOperand(1);
    User.replaceAllUsesWith(Builder.getInt1(IsSame == Test->isTrueWhenEqual()));
    return; // It stays, since it may be another member's user too.
  }
  switch (opOf(User)) {
  case Op::Guard:
    return replaceGuard(cast<CallBase>(User));
  case Op::RootClass:
    User.replaceAllUsesWith(loadClass(Builder));
    return eraseCall(cast<CallBase>(User));
  case Op::HasRootMethods:
  case Op::RootIsKindOfClass: {
    // These read nothing but the isa.
    AllocaInst *StandIn = newLocal(*User.getFunction(), Builder.getPtrTy());
    Builder.CreateStore(loadClass(Builder), StandIn);
    return User.setOperand(0, StandIn);
  }
  case Op::Other:
    for (Use &Address : User.operands())
      if (std::optional<uint64_t> Offset = offsetWithin(Origin, *Address, Methods))
        Address.set(fieldIn(Builder, Image, *Offset));
    return;
  default:
    return eraseCall(cast<CallBase>(User));
  }
}

/// `Inherited` has the ivars of a phi.
void VirtualObject::start(Value *Inherited) {
  IRBuilder<> Builder(&**Origin.getInsertionPointAfterDef());
  Builder.CreateMemSet(Image, Builder.getInt8(0), Form.Layout.InstanceSize, Image->getAlign());
  Builder.CreateStore(loadClass(Builder), Image);
  if (Inherited)
    copyFields(Builder, Inherited, Image);
  AllocaInst *Born = newLocal(*Origin.getFunction(), Builder.getPtrTy());
  for (const Life::Birth &Each : Found.Births)
    IRBuilder<>(Each.Before).CreateStore(allocate(*Each.Before, Each.Held), Born);
  useWhatIsBorn(Followed, Found, *Born);
}

void VirtualObject::finish() {
  for (Instruction *User : Found.Virtual) {
    if (is_contained(Found.Deaths, User))
      die(*cast<CallBase>(User));
    else
      doWithout(*User);
  }
  for (Instruction *Address : reverse(Addresses))
    Address->eraseFromParent();
}

void VirtualObject::remove(const Family &Kin, const MethodTable &Methods) {
  for (Instruction *Member : Kin.Members)
    while (splitEdges(VirtualObject(*Member, Kin, Methods).Found))
      ;
  std::deque<VirtualObject> Objects;
  SmallVector<Field> Written;
  DenseMap<const User *, Value *> Inherited;
  for (Instruction *Member : Kin.Members) {
    VirtualObject &Added = Objects.emplace_back(*Member, Kin, Methods);
    assert(Added.Found.Disinherited.empty() && "the family's phis have been checked");
    Added.noteWrittenFields(Written);
    Added.Image = Added.newImage();
    // Phis may swap their objects, so none is copied straight into another's image.
    if (isa<PHINode>(Member))
      Inherited[Member] = Added.newImage();
  }
  for (VirtualObject &Each : Objects) {
    Each.Written = Written;
    Each.start(Inherited.lookup(&Each.Origin));
  }
  for (VirtualObject &Each : Objects) {
    for (const Use *Heir : Each.Followed.Heirs) {
      IRBuilder<> Builder(cast<PHINode>(Heir->getUser())->getIncomingBlock(*Heir)->getTerminator());
      Each.copyFields(Builder, Each.Image, Inherited[Heir->getUser()]);
    }
  }
  for (VirtualObject &Each : Objects)
    Each.finish();
  for (Instruction *Member : Kin.Members) {
    Member->replaceAllUsesWith(PoisonValue::get(Member->getType()));
    Member->eraseFromParent();
  }
}

} // namespace objcfast
