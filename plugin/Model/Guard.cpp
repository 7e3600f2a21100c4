#include "Model/Guard.h"

#include "Model/Accessors.h"

#include "llvm/IR/MDBuilder.h"

#include <cmath>

using namespace llvm;

namespace objcfast {
namespace {

enum Field : unsigned {
  KindField,
  ForInstancesField,
  SubjectField,
  SelectorField,
  ValueField,
  OffsetField,
  FieldCount
};

/// A program may assign an isa itself.
bool storesIsa(const StoreInst &Store) {
  const Value *Address = Store.getPointerOperand();
  if (const auto *Ivar = dyn_cast<GetElementPtrInst>(Address)) {
    const GlobalVariable *Variable = ivarOffsetOf(*Ivar);
    return Variable && Variable->getName().contains(".isa.");
  }
  if (opOf(*Address) == Op::Create)
    return Store.getValueOperand() != cast<CallBase>(Address)->getArgOperand(0);
  // Any other pointer may be a second name for a receiver.
  const Value *Stored = Store.getValueOperand();
  return !isa<Constant, AllocaInst>(Address) && !isa<ConstantData>(Stored) &&
         (Stored->getType()->isPointerTy() || Stored->getType()->isIntegerTy(64));
}

bool mayStoreIsa(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->getCalledFunction() && !Call->getCalledFunction()->isDeclaration() &&
           !Call->onlyReadsMemory();
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
         (isa<StoreInst>(I) && storesIsa(cast<StoreInst>(I)));
}

} // namespace

MDNode *weightsFor(LLVMContext &Context, double Chance) {
  auto Taken = static_cast<uint32_t>(std::lround(std::min(Chance, 1.0) * HitsForEachExit));
  return MDBuilder(Context).createBranchWeights(std::max(Taken, 1U),
                                                std::max(HitsForEachExit - Taken, 1U));
}

Constant *classVariableOf(Value *Class) {
  return referencedClass(Class) || superclassOwner(Class)
             ? cast<Constant>(cast<LoadInst>(Class)->getPointerOperand())
             : nullptr;
}

std::optional<FixedClass> fixedStartOf(Value *Start) {
  if (Constant *Variable = classVariableOf(Start))
    return FixedClass{Variable, true};
  auto *Isa = dyn_cast<LoadInst>(Start);
  if (Constant *Variable = Isa ? classVariableOf(Isa->getPointerOperand()) : nullptr)
    return FixedClass{Variable, false};
  return std::nullopt;
}

Expectation Expectation::sizeOf(const ClassLayout &Layout) {
  Type *Word = Type::getInt64Ty(Layout.Reference->getContext());
  return {EXPECT_INSTANCE_SIZE, true, Layout.Reference, nullptr,
          ConstantInt::get(Word, Layout.InstanceSize)};
}

Guard Guard::read(const CallBase &Call) {
  Guard Found{nullptr, {}};
  for (unsigned First = 1; First < Call.arg_size(); First += FieldCount) {
    auto At = [&](Field Which) {
      auto *Operand = cast<Constant>(Call.getArgOperand(First + Which));
      return Operand->isNullValue() ? nullptr : Operand;
    };
    uint64_t Number = cast<ConstantInt>(Call.getArgOperand(First + KindField))->getZExtValue();
    Found.Expected.push_back({static_cast<expectation_kind>(Number),
                              At(ForInstancesField) != nullptr, At(SubjectField), At(SelectorField),
                              At(ValueField), At(OffsetField)});
    if (!At(SubjectField))
      Found.Receiver = Call.getArgOperand(0);
  }
  return Found;
}

Guard Guard::on(Value *Receiver, ArrayRef<Expectation> Expected) {
  Guard Made{nullptr, {Expected.begin(), Expected.end()}};
  for (Expectation &Each : Made.Expected) {
    if (!Each.Subject && referencedClass(Receiver))
      Each.Subject = classVariableOf(Receiver);
    if (!Each.Subject)
      Made.Receiver = Receiver;
  }
  return Made;
}

Guard Guard::ofInstancesOf(Value *Class) const {
  Guard Moved = *this;
  for (Expectation &Each : Moved.Expected) {
    // An instance has no instances, so such a guard just fails.
    if (!Each.Subject && std::exchange(Each.IsForInstances, true))
      return *this;
  }
  return on(Class, Moved.Expected);
}

bool Guard::add(ArrayRef<Expectation> More) {
  size_t Before = Expected.size();
  for (const Expectation &Each : More)
    if (!is_contained(Expected, Each))
      Expected.push_back(Each);
  return Expected.size() != Before;
}

CallInst *Guard::emit(IRBuilderBase &Builder, Op Kind) const {
  auto OrNull = [&](Value *V) { return V ? V : Constant::getNullValue(Builder.getPtrTy()); };
  SmallVector<Value *> Operands{OrNull(Receiver)};
  for (const Expectation &Each : Expected)
    Operands.append({Builder.getInt8(Each.Kind), Builder.getInt1(Each.IsForInstances),
                     OrNull(Each.Subject), OrNull(Each.Selector), OrNull(Each.Value),
                     OrNull(Each.Offset)});
  return objcfast::emit(Builder, Kind, Operands);
}

void Guard::replace(CallBase &Old) const {
  IRBuilder<> Builder(&Old);
  CallInst *New = emit(Builder);
  New->setAttributes(
      AttributeList::get(Old.getContext(), Old.getAttributes().getFnAttrs(), {}, {}));
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

void makeFail(CallBase &Test) {
  Test.replaceAllUsesWith(ConstantInt::getFalse(Test.getContext()));
  Test.eraseFromParent();
}

CallBase *guardTestedBy(const Instruction &Terminator) {
  const auto *Branch = dyn_cast<BranchInst>(&Terminator);
  return Branch && Branch->isConditional() ? asOp(Branch->getCondition(), Op::Guard) : nullptr;
}

BasicBlock *blockGuardedBy(const CallBase &Test) {
  const auto *Branch = dyn_cast<BranchInst>(Test.getParent()->getTerminator());
  if (!Branch || !Branch->isConditional() || Branch->getCondition() != &Test ||
      any_of(make_range(Test.getIterator(), Branch->getIterator()), endsGuards))
    return nullptr;
  BasicBlock *Held = Branch->getSuccessor(0);
  return Held->getSinglePredecessor() ? Held : nullptr;
}

bool endsGuards(const Instruction &I) {
  return runsUnknownCode(I) || opOf(I) == Op::Poll || mayStoreIsa(I);
}

} // namespace objcfast
