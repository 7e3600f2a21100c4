#include "Model/Accessors.h"

#include "Model/Attributes.h"
#include "Model/ClassSymbols.h"
#include "Model/Operations.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace objcfast {
namespace {

constexpr unsigned MostAccessorEffects = 3;

/// The access that an accessor makes, and the counting around it.
struct Access {
  Instruction *Made;
  bool Counts;
};

/// A bool is a byte in memory, and an atomic float an integer.
const Value *throughConversion(const Value *V) {
  const auto *Cast = dyn_cast<CastInst>(V);
  bool IsForBool = Cast &&
                   (Cast->getSrcTy()->isIntegerTy(1) || Cast->getDestTy()->isIntegerTy(1)) &&
                   isa<TruncInst, ZExtInst>(Cast) &&
                   (Cast->getSrcTy()->isIntegerTy(8) || Cast->getDestTy()->isIntegerTy(8));
  return IsForBool || isa<BitCastInst>(V) ? Cast->getOperand(0) : V;
}

bool isCallOn(Instruction *I, Op Kind, const Value *Object) {
  return opOf(*I) == Kind && I->getOperand(0) == Object;
}

std::optional<Access> matchGetter(const Function &Body, const Value *Result,
                                  ArrayRef<Instruction *> Effects) {
  auto *Load = dyn_cast<LoadInst>(const_cast<Value *>(throughConversion(Result)));
  if (!Load || !Load->isUnordered())
    return std::nullopt;
  if (!Body.hasFnAttribute(attribute::AutoreleasesResult))
    return Effects.empty() ? std::optional(Access{Load, false}) : std::nullopt;
  bool IsRetained = Effects.size() == 1 && isCallOn(Effects[0], Op::Retain, Load);
  return IsRetained ? std::optional(Access{Load, true}) : std::nullopt;
}

std::optional<Access> matchSetter(const Value *Argument, ArrayRef<Instruction *> Effects) {
  auto *Store = Effects.size() % 2 ? dyn_cast<StoreInst>(Effects[Effects.size() / 2]) : nullptr;
  if (!Store || !Store->isUnordered() || throughConversion(Store->getValueOperand()) != Argument)
    return std::nullopt;
  if (Effects.size() == 1)
    return Access{Store, false};
  auto *Old =
      opOf(*Effects[2]) == Op::Release ? dyn_cast<LoadInst>(Effects[2]->getOperand(0)) : nullptr;
  bool IsStrong = Old && Old->getPointerOperand() == Store->getPointerOperand() &&
                  Old->comesBefore(Store) && isCallOn(Effects[0], Op::Retain, Argument);
  return IsStrong ? std::optional(Access{Store, true}) : std::nullopt;
}

} // namespace

GlobalVariable *offsetVariableOf(const Value &Loaded) {
  const auto *Load = dyn_cast<LoadInst>(&Loaded);
  auto *Variable = Load ? dyn_cast<GlobalVariable>(Load->getOperand(0)) : nullptr;
  return Variable && Variable->getName().starts_with(symbol::IvarOffset) ? Variable : nullptr;
}

GlobalVariable *ivarOffsetOf(const GetElementPtrInst &Address) {
  Value *Offset;
  if (Address.getNumIndices() != 1 || !Address.getSourceElementType()->isIntegerTy(8) ||
      !match(Address.getOperand(1), m_ZExtOrSExt(m_Value(Offset))))
    return nullptr;
  return offsetVariableOf(*Offset);
}

unsigned accessorType(const Type *Type) {
  if (Type->isPointerTy())
    return ACCESSOR_POINTER;
  if (Type->isIntegerTy(1))
    return ACCESSOR_BOOL;
  if (Type->isFloatTy() || Type->isDoubleTy())
    return Type->isFloatTy() ? ACCESSOR_FLOAT : ACCESSOR_DOUBLE;
  for (unsigned Step = 0; Step <= ACCESSOR_INT64 - ACCESSOR_INT8; ++Step)
    if (Type->isIntegerTy(8 << Step))
      return ACCESSOR_INT8 + Step;
  return 0;
}

std::optional<Accessor> matchAccessor(const Function &Body) {
  const auto *Return = dyn_cast<ReturnInst>(Body.getEntryBlock().getTerminator());
  const Value *Result = Return ? Return->getReturnValue() : nullptr;
  if (!Return || Body.isVarArg() || Body.hasStructRetAttr() ||
      Body.arg_size() != (Result ? 2U : 3U))
    return std::nullopt;
  SmallVector<Instruction *, MostAccessorEffects> Effects;
  for (const Instruction &I : Body.getEntryBlock()) {
    if (I.mayHaveSideEffects() && opOf(I) != Op::HandOver)
      Effects.push_back(const_cast<Instruction *>(&I));
    if (Effects.size() > MostAccessorEffects)
      return std::nullopt;
  }
  std::optional<Access> Found =
      Result ? matchGetter(Body, Result, Effects) : matchSetter(Body.getArg(2), Effects);
  unsigned Form = accessorType((Result ? Result : Body.getArg(2))->getType());
  if (!Found || !Form ||
      getLoadStoreAlignment(Found->Made) <
          Body.getParent()->getDataLayout().getABITypeAlign(getLoadStoreType(Found->Made)))
    return std::nullopt;
  const auto *Address = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(Found->Made));
  GlobalVariable *Offset =
      Address && Address->getPointerOperand() == Body.getArg(0) ? ivarOffsetOf(*Address) : nullptr;
  Form |= (Result ? 0 : ACCESSOR_SETS) | (Found->Counts ? ACCESSOR_COUNTS : 0) |
          (Found->Made->isAtomic() ? ACCESSOR_ATOMIC : 0);
  return Offset ? std::optional(Accessor{Form, Offset}) : std::nullopt;
}

void recordAccessor(Function &Body, Accessor Found) {
  Body.addFnAttr(attribute::IsAccessor,
                 (Twine(Found.Form) + " " + Found.IvarOffset->getName()).str());
}

std::optional<Accessor> recordedAccessor(Function &Body) {
  auto [Number, Variable] =
      Body.getFnAttribute(attribute::IsAccessor).getValueAsString().split(' ');
  Accessor Found{0, Body.getParent()->getNamedGlobal(Variable)};
  return Found.IvarOffset && !Number.getAsInteger(10, Found.Form) ? std::optional(Found)
                                                                  : std::nullopt;
}

} // namespace objcfast
