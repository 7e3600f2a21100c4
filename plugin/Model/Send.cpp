#include "Model/Send.h"

#include "Model/Operations.h"

#include "llvm/Analysis/ObjCARCUtil.h"

using namespace llvm;

namespace objcfast {

std::optional<Send> Send::match(Value &V) {
  StringRef Callee = externalCallee(V);
  bool IsToSuper = opOf(V) == Op::SendSuper;
  if (!IsToSuper && !Callee.starts_with("objc_msgSend"))
    return std::nullopt;
  auto *Call = cast<CallBase>(&V);
  if (Call->isMustTailCall() || Call->getCallingConv() != CallingConv::C || Call->arg_size() < 2)
    return std::nullopt;
  Send Found{Call, nullptr, Call->paramHasAttr(0, Attribute::StructRet)};
  if (Call->arg_size() <= Found.selectorIndex() ||
      selectorName(Call->getArgOperand(Found.selectorIndex())).empty() ||
      !Found.receiver()->getType()->isPointerTy())
    return std::nullopt;
  if (IsToSuper) {
    Found.SuperClass = Call->getOperandBundle(SuperBundle)->Inputs.front();
    return Found;
  }
  bool IsMessenger = Found.ReturnsInMemory
                         ? Callee == "objc_msgSend_stret"
                         : Callee == "objc_msgSend" || Callee == "objc_msgSend_fpret";
  return IsMessenger ? std::optional(Found) : std::nullopt;
}

StringRef selectorSentBy(const Instruction &I) {
  const MDNode *Sent = I.getMetadata("GNUObjCMessageSend");
  return Sent && isa<CallBase>(I) ? cast<MDString>(Sent->getOperand(0))->getString() : "";
}

bool isLookupForSend(const CallBase &Lookup) {
  return any_of(Lookup.users(),
                [](const User *Each) { return !selectorSentBy(*cast<Instruction>(Each)).empty(); });
}

Value *receiverOf(Value &V) {
  if (std::optional<Send> Sent = Send::match(V))
    return Sent->receiver();
  bool StandsForSend =
      is_contained({Op::Alloc, Op::AllocInit, Op::New, Op::Class, Op::IsKindOfClass}, opOf(V));
  // A program may declare these functions as it likes, or call them without a declaration.
  auto *Call = StandsForSend ? cast<CallBase>(&V) : nullptr;
  unsigned Arity = opOf(V) == Op::IsKindOfClass ? 2 : 1;
  bool IsWellFormed =
      Call && Call->arg_size() == Arity && !Call->isMustTailCall() &&
      (Arity == 2 ? V.getType()->isIntegerTy() : V.getType()->isPointerTy()) &&
      all_of(Call->args(), [](Value *Each) { return Each->getType()->isPointerTy(); });
  return IsWellFormed ? Call->getArgOperand(0) : nullptr;
}

bool passesOnlyRegisters(const CallBase &Call, unsigned MoreWords) {
  constexpr unsigned WordRegisters = 6, VectorRegisters = 8, VectorBits = 128;
  unsigned Words = MoreWords, Vectors = 0;
  for (Type *Passed : Call.getFunctionType()->params()) {
    unsigned Count = Passed->isArrayTy() ? Passed->getArrayNumElements() : 1;
    Type *Each = Passed->isArrayTy() ? Passed->getArrayElementType() : Passed;
    if (Each->isIntOrPtrTy() && Each->getPrimitiveSizeInBits() <= 64)
      Words += Count;
    else if (Each->isFloatTy() || Each->isDoubleTy() ||
             (isa<FixedVectorType>(Each) && Each->getPrimitiveSizeInBits() <= VectorBits))
      Vectors += Count;
    else
      return false;
  }
  return Words <= WordRegisters && Vectors <= VectorRegisters &&
         !Call.getFunctionType()->isVarArg() && !Call.hasByValArgument() &&
         !Call.hasStructRetAttr() && !Call.getType()->isScalableTy();
}

bool hasAttachedRetain(const CallBase &Call) {
  return objcarc::hasAttachedCallOpBundle(&Call) &&
         objcarc::getAttachedARCFunctionKind(&Call) == objcarc::ARCInstKind::RetainRV;
}

CallBase *replaceBundles(CallBase &Call, ArrayRef<OperandBundleDef> Bundles) {
  CallBase *New = CallBase::Create(&Call, Bundles, Call.getIterator());
  New->copyMetadata(Call);
  New->takeName(&Call);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
  return New;
}

CallBase *dropBundle(CallBase &Call, StringRef Tag) {
  SmallVector<OperandBundleDef, 2> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  erase_if(Bundles, [=](const OperandBundleDef &Each) { return Each.getTag() == Tag; });
  return replaceBundles(Call, Bundles);
}

bool Send::retainsResult() const { return hasAttachedRetain(*Call); }

bool Send::fits(const Function &Body) const {
  if (Body.getFunctionType() != Call->getFunctionType() || Body.isVarArg() ||
      Body.getCallingConv() != CallingConv::C)
    return false;
  AttributeList Sent = Call->getAttributes(), Taken = Body.getAttributes();
  for (Attribute::AttrKind Kind : {Attribute::ZExt, Attribute::SExt, Attribute::ByVal,
                                   Attribute::StructRet, Attribute::InReg}) {
    if (Sent.getRetAttr(Kind) != Taken.getRetAttr(Kind))
      return false;
    for (unsigned Index = 0; Index < Body.arg_size(); ++Index)
      if (Sent.getParamAttr(Index, Kind) != Taken.getParamAttr(Index, Kind))
        return false;
  }
  return true;
}

} // namespace objcfast
