#include "Escape/Shape.h"

#include "Model/Accessors.h"
#include "Model/Foundation.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Adds the ivars that a .cxx_destruct clears and releases. Returns false if it does anything else.
bool readDestructor(const Function &Body, const MethodTable &Methods, Shape &Found) {
  if (Body.size() != 1)
    return false;
  return all_of(Body.front(), [&](const Instruction &I) {
    if (!I.mayHaveSideEffects())
      return true;
    if (opOf(I) == Op::Retain)
      return isa<ConstantPointerNull>(I.getOperand(0));
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return isa<ConstantPointerNull>(Store->getValueOperand()) &&
             releasesOldValue(*Store->getNextNode());
    if (!releasesOldValue(I))
      return false;
    std::optional<uint64_t> Offset =
        offsetWithin(*Body.getArg(0), *getLoadStorePointerOperand(I.getOperand(0)), Methods);
    if (Offset)
      Found.StrongIvars.push_back(*Offset);
    return Offset.has_value();
  });
}

Constant *listOf(SmallVector<Constant *> Destructors, StringRef Class, Module &M) {
  if (Destructors.empty())
    return nullptr;
  std::string Name = ("objcfast.destructors." + Class).str();
  if (GlobalVariable *Existing = M.getNamedGlobal(Name))
    return Existing;
  Type *Pointer = Destructors.front()->getType();
  Destructors.push_back(Constant::getNullValue(Pointer));
  auto *Type = ArrayType::get(Pointer, Destructors.size());
  return new GlobalVariable(M, Type, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                            ConstantArray::get(Type, Destructors), Name);
}

Shape refusal(StringRef Obstacle) {
  Shape Refused;
  Refused.Obstacle = Obstacle;
  return Refused;
}

} // namespace

Shape shapeOf(StringRef Class, const MethodTable &Methods) {
  std::optional<ClassLayout> Layout = Methods.layoutOf(Class);
  if (!Layout)
    return refusal("its layout is not known");
  if (Methods.resolve({Class, false}, "dealloc"))
    return refusal("its class has a -dealloc");
  Shape Found;
  Found.Name = Class;
  Found.Layout = *Layout;
  SmallVector<Constant *> Destructors;
  for (StringRef Each = Class; !foundation::isRootClass(Each); Each = Methods.superclassOf(Each)) {
    Found.Sizes.push_back(Expectation::sizeOf(*Methods.layoutOf(Each)));
    const Method *Destructor = Methods.resolve({Each, false}, ".cxx_destruct");
    if (!Destructor || Destructor->Owner.Name != Each)
      continue;
    if (!readDestructor(*Destructor->Body, Methods, Found))
      return refusal("it has ivars that need more than a release");
    Destructors.push_back(Destructor->Body);
  }
  Found.Dealloc = {EXPECT_PLAIN_DEALLOC, true, Layout->Reference, nullptr,
                   listOf(Destructors, Class, *Layout->Reference->getParent())};
  return Found;
}

bool expectsOtherMethod(const Guard &Test, StringRef Class, const MethodTable &Methods) {
  return any_of(Test.Expected, [&](const Expectation &Each) {
    if (Each.Kind != EXPECT_METHOD || Each.Subject)
      return false;
    const Method *Found = Methods.resolve({Class, false}, selectorName(Each.Selector));
    return Found && Found->Body != Each.Value;
  });
}

std::optional<uint64_t> offsetWithin(const Value &Object, const Value &Address,
                                     const MethodTable &Methods) {
  if (&Address == &Object)
    return 0;
  const auto *Step = dyn_cast<GetElementPtrInst>(&Address);
  std::optional<uint64_t> Base =
      Step ? offsetWithin(Object, *Step->getPointerOperand(), Methods) : std::nullopt;
  if (!Base)
    return std::nullopt;
  if (APInt Offset(64, 0); Step->accumulateConstantOffset(Step->getDataLayout(), Offset))
    return Offset.isIntN(32) ? std::optional(*Base + Offset.getZExtValue()) : std::nullopt;
  const GlobalVariable *Variable = ivarOffsetOf(*Step);
  auto Known = Variable ? Methods.offsetIn(*Variable) : std::nullopt;
  return Known ? std::optional(*Base + Known->first) : std::nullopt;
}

} // namespace objcfast
