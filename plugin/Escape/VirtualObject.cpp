#include "Escape/VirtualObject.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Speculate/Diamond.h"
#include "abi/slots.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr uint64_t IsaSize = 8;
constexpr int FieldGrowth = 6;

bool takesReceiverForClass(const Guard &Test) {
  return any_of(Test.Expected,
                [](const Expectation &Each) { return !Each.Subject && Each.IsForInstances; });
}

} // namespace

VirtualObject::VirtualObject(CallBase &Create, const Shape &Form, const MethodTable &Methods)
    : Create(Create), Form(Form), Methods(Methods), Followed(Create) {
  study();
}

void VirtualObject::study() {
  Followed = Subject(Create);
  Addresses.clear();
  collectUses(Create);
  Found = follow(Followed);
  Written = writtenFields();
}

void VirtualObject::collectUses(Value &Address) {
  for (Use &Each : Address.uses()) {
    auto *User = cast<Instruction>(Each.getUser());
    if (isa<GetElementPtrInst>(User) && User->getType()->isPointerTy()) {
      Addresses.push_back(User);
      collectUses(*User);
      continue;
    }
    Followed.Uses.push_back(&Each);
    if (isa<PHINode>(User))
      continue;
    Role &Does = Followed.Roles[User];
    Does = std::max(Does, roleOf(Each));
  }
}

std::optional<VirtualObject::Field> VirtualObject::fieldAt(const Use &Address) const {
  auto *Access = cast<Instruction>(Address.getUser());
  std::optional<uint64_t> Offset = offsetWithin(Create, *Address, Methods);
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
                      (isa<StoreInst>(User) && Touched->Offset == 0 &&
                       User->getOperand(0) == Create.getArgOperand(0));
    return KeepsClass ? Role::Looks : Role::Escapes;
  }
  if (Each != &Create)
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

SmallVector<VirtualObject::Field> VirtualObject::writtenFields() const {
  SmallVector<Field> Fields;
  for (Instruction *User : Found.Virtual) {
    if (!isa<StoreInst, MemIntrinsic>(User))
      continue;
    const Use &Address = User->getOperandUse(isa<StoreInst>(User));
    if (std::optional<Field> Touched = fieldAt(Address);
        Touched && Touched->Offset >= IsaSize && !is_contained(Fields, *Touched))
      Fields.push_back(*Touched);
  }
  return Fields;
}

int VirtualObject::growth() const {
  int Each = estimateSize(Create) + FieldGrowth * static_cast<int>(Written.size() + 1);
  int Growth = Each * static_cast<int>(Found.Births.size()) - estimateSize(Create);
  for (const Instruction *User : Found.Virtual)
    Growth -= estimateSize(*User);
  return Growth;
}

Value *VirtualObject::inImage(IRBuilderBase &Builder, uint64_t Offset) const {
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Image, Offset);
}

Value *VirtualObject::allocate(Instruction &Before, References Held) const {
  IRBuilder<> Builder(&Before);
  auto *Object = cast<CallBase>(Builder.Insert(Create.clone()));
  Object->addFnAttr(Attribute::get(Object->getContext(), attribute::Delayed));
  Builder.CreateStore(Create.getArgOperand(0), Object);
  for (auto [Offset, Size, Type] : Written) {
    Value *Ivar = Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Object, Offset);
    Align Alignment = commonAlignment(Align(SLOT_GRANULE), Offset);
    if (Type)
      Builder.CreateAlignedStore(
          Builder.CreateAlignedLoad(Type, inImage(Builder, Offset), Alignment), Ivar, Alignment);
    else
      Builder.CreateMemCpy(Ivar, Alignment, inImage(Builder, Offset), Alignment, Size);
  }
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
    CallBase *Made = Choice.call(declare(*Create.getModule(), Op::Release),
                                 Builder.CreateLoad(Builder.getPtrTy(), inImage(Builder, Offset)));
    if (Release.doesNotThrow())
      Made->setDoesNotThrow();
  }
  Choice.yield(nullptr);
  Release.setArgOperand(0, allocate(Release, {1, 1}));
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
    User.eraseFromParent();
    return;
  }
  switch (opOf(User)) {
  case Op::Guard:
    return replaceGuard(cast<CallBase>(User));
  case Op::RootClass:
    User.replaceAllUsesWith(Create.getArgOperand(0));
    return eraseCall(cast<CallBase>(User));
  case Op::HasRootMethods:
  case Op::RootIsKindOfClass: {
    // These read nothing but the isa.
    AllocaInst *StandIn = newLocal(*User.getFunction(), Builder.getPtrTy());
    Builder.CreateStore(Create.getArgOperand(0), StandIn, /*isVolatile=*/false);
    return User.setOperand(0, StandIn);
  }
  case Op::Other:
    for (Use &Address : User.operands())
      if (std::optional<uint64_t> Offset = offsetWithin(Create, *Address, Methods))
        Address.set(inImage(Builder, *Offset));
    return;
  default:
    return eraseCall(cast<CallBase>(User));
  }
}

void VirtualObject::remove() {
  while (splitEdges(Found))
    study();
  IRBuilder<> Builder(&Create);
  Function &F = *Create.getFunction();
  Image = newLocal(F, ArrayType::get(Builder.getInt8Ty(), Form.Layout.InstanceSize));
  Image->setAlignment(Align(SLOT_GRANULE));
  Builder.CreateMemSet(Image, Builder.getInt8(0), Form.Layout.InstanceSize, Image->getAlign());
  AllocaInst *Born = newLocal(F, Builder.getPtrTy());
  for (const Life::Birth &Each : Found.Births)
    IRBuilder<>(Each.Before).CreateStore(allocate(*Each.Before, Each.Held), Born);
  useWhatIsBorn(Followed, Found, *Born);
  for (Instruction *User : Found.Virtual) {
    if (is_contained(Found.Deaths, User))
      die(*cast<CallBase>(User));
    else
      doWithout(*User);
  }
  for (Instruction *Address : reverse(Addresses))
    Address->eraseFromParent();
  Create.eraseFromParent();
}

} // namespace objcfast
