#include "Inline/Accessors.h"

#include "Inline/ReferencePaths.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace objcfast {
namespace {

constexpr unsigned MostAccessorEffects = 4;

/// The offset variable, if the address is that of an ivar of self.
GlobalVariable *ivarAt(const Value *Address, const Function &Body) {
  const auto *Element = dyn_cast<GetElementPtrInst>(Address);
  return Element && Element->getPointerOperand() == Body.getArg(0) ? ivarOffsetOf(*Element)
                                                                   : nullptr;
}

/// Looks through the operations that hand their operand back.
Value *original(Value *V) {
  while (isa<BitCastInst>(V) || isIntrinsic(*V, Intrinsic::objc_retain) ||
         isIntrinsic(*V, Intrinsic::objc_autoreleaseReturnValue) ||
         isIntrinsic(*V, Intrinsic::objc_retainAutoreleaseReturnValue))
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

bool isCallOn(Instruction *I, Intrinsic::ID Kind, const Value *Object) {
  return isIntrinsic(*I, Kind) && original(I->getOperand(0)) == Object;
}

template <typename Access> bool isPlain(const Access &I, Type *Accessed) {
  return I.isUnordered() &&
         I.getAlign() >= I.getModule()->getDataLayout().getABITypeAlign(Accessed);
}

std::optional<site_kind> matchGetter(Value *Result, ArrayRef<Instruction *> Effects,
                                     Value *&Address) {
  auto *Load = dyn_cast<LoadInst>(original(Result));
  if (!Load || !isPlain(*Load, Load->getType()))
    return std::nullopt;
  Address = Load->getPointerOperand();
  if (Effects.empty())
    return getterKind(Result->getType());
  bool IsAutoreleased =
      Effects.size() == 1
          ? isCallOn(Effects[0], Intrinsic::objc_retainAutoreleaseReturnValue, Load)
          : Effects.size() == 2 && isCallOn(Effects[0], Intrinsic::objc_retain, Load) &&
                isCallOn(Effects[1], Intrinsic::objc_autoreleaseReturnValue, Load);
  return IsAutoreleased ? std::optional(SITE_GET_AUTORELEASED) : std::nullopt;
}

std::optional<site_kind> matchSetter(Value *Argument, ArrayRef<Instruction *> Effects,
                                     Value *&Address) {
  if (Effects.size() == 1 && isIntrinsic(*Effects[0], Intrinsic::objc_storeStrong)) {
    Address = Effects[0]->getOperand(0);
    return Effects[0]->getOperand(1) == Argument ? std::optional(SITE_SET_STRONG) : std::nullopt;
  }
  auto *Store = Effects.size() % 2 ? dyn_cast<StoreInst>(Effects[Effects.size() / 2]) : nullptr;
  if (!Store || original(Store->getValueOperand()) != Argument ||
      !isPlain(*Store, Argument->getType()))
    return std::nullopt;
  Address = Store->getPointerOperand();
  if (Effects.size() == 1)
    return setterKind(Argument->getType());
  auto *Old = isIntrinsic(*Effects[2], Intrinsic::objc_release)
                  ? dyn_cast<LoadInst>(Effects[2]->getOperand(0))
                  : nullptr;
  bool IsStrong = Old && Old->getPointerOperand() == Address && Old->comesBefore(Store) &&
                  isCallOn(Effects[0], Intrinsic::objc_retain, Argument);
  return IsStrong ? std::optional(SITE_SET_STRONG) : std::nullopt;
}

} // namespace

GlobalVariable *ivarOffsetOf(const GetElementPtrInst &Address) {
  Value *Offset;
  if (Address.getNumIndices() != 1 || !Address.getSourceElementType()->isIntegerTy(8) ||
      !match(Address.getOperand(1), m_ZExtOrSExt(m_Load(m_Value(Offset)))))
    return nullptr;
  auto *Variable = dyn_cast<GlobalVariable>(Offset);
  return Variable && Variable->getName().starts_with("__objc_ivar_offset_") ? Variable : nullptr;
}

std::optional<site_kind> getterKind(const Type *Type) {
  if (Type->isPointerTy())
    return SITE_GET_POINTER;
  if (Type->isFloatTy() || Type->isDoubleTy())
    return Type->isFloatTy() ? SITE_GET_FLOAT : SITE_GET_DOUBLE;
  for (unsigned Step = 0; Step <= SITE_GET_INT64 - SITE_GET_INT8; ++Step)
    if (Type->isIntegerTy(8 << Step))
      return static_cast<site_kind>(SITE_GET_INT8 + Step);
  return std::nullopt;
}

std::optional<site_kind> setterKind(const Type *Type) {
  static_assert(SITE_SET_DOUBLE - SITE_SET_POINTER == SITE_GET_DOUBLE - SITE_GET_POINTER);
  if (std::optional<site_kind> Getter = getterKind(Type))
    return static_cast<site_kind>(*Getter - SITE_GET_POINTER + SITE_SET_POINTER);
  return std::nullopt;
}

std::optional<MethodNote> matchAccessor(const Function &Body) {
  auto *Return = dyn_cast<ReturnInst>(Body.getEntryBlock().getTerminator());
  if (!Return || Body.isVarArg() || Body.hasStructRetAttr() ||
      Body.arg_size() != (Return->getReturnValue() ? 2U : 3U))
    return std::nullopt;
  SmallVector<Instruction *, MostAccessorEffects> Effects;
  for (const Instruction &I : Body.getEntryBlock()) {
    if (I.mayHaveSideEffects())
      Effects.push_back(const_cast<Instruction *>(&I));
    if (Effects.size() > MostAccessorEffects)
      return std::nullopt;
  }
  Value *Address = nullptr;
  std::optional<site_kind> Kind = Return->getReturnValue()
                                      ? matchGetter(Return->getReturnValue(), Effects, Address)
                                      : matchSetter(Body.getArg(2), Effects, Address);
  GlobalVariable *Offset = Kind ? ivarAt(Address, Body) : nullptr;
  return Offset ? std::optional(MethodNote{*Kind, Offset}) : std::nullopt;
}

} // namespace objcfast
