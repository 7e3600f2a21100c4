#include "Inline/Send.h"

#include "Inline/FastPaths.h"

#include "llvm/Analysis/ObjCARCUtil.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned LongestSuperPreamble = 16;

/// The class that was stored in the lookup's objc_super, if its receiver is the call's.
Value *startOfSuperSend(CallInst &Lookup, const Value *Receiver) {
  const DataLayout &Layout = Lookup.getModule()->getDataLayout();
  Value *Fields[2] = {};
  unsigned Steps = 0;
  for (Instruction *I = Lookup.getPrevNode(); I && !(Fields[0] && Fields[1]);
       I = I->getPrevNode()) {
    auto *Store = dyn_cast<StoreInst>(I);
    if (!I->isDebugOrPseudoInst() &&
        (++Steps > LongestSuperPreamble || (!Store && I->mayWriteToMemory())))
      return nullptr;
    if (!Store)
      continue;
    APInt Offset(64, 0);
    const Value *Base =
        Store->getPointerOperand()->stripAndAccumulateConstantOffsets(Layout, Offset, true);
    if (Base == Lookup.getArgOperand(0) && (Offset == 0 || Offset == 8) && !Fields[Offset == 8])
      Fields[Offset == 8] = Store->getValueOperand();
  }
  bool IsWhole = Fields[0] == Receiver && Fields[1] && Fields[1]->getType()->isPointerTy();
  return IsWhole && isa<AllocaInst>(Lookup.getArgOperand(0)) ? Fields[1] : nullptr;
}

bool comesJustBefore(const Instruction &First, const Instruction &Second) {
  const Instruction *I = First.getNextNode();
  while (I && I != &Second && !I->mayHaveSideEffects())
    I = I->getNextNode();
  return I == &Second;
}

} // namespace

std::optional<Send> Send::match(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || isa<CallBrInst>(Call) || Call->isMustTailCall() ||
      Call->getCallingConv() != CallingConv::C)
    return std::nullopt;
  auto *Lookup = dyn_cast<CallInst>(Call->getCalledOperand());
  StringRef Callee = runtimeFunctionOf(Lookup ? *Lookup : *Call);
  if (!Callee.starts_with("objc_msg") || Call->arg_size() < 2)
    return std::nullopt;
  Send Found{Call, Lookup, nullptr, Call->paramHasAttr(0, Attribute::StructRet)};
  if (Call->arg_size() <= Found.selectorIndex() || Found.name().empty() ||
      !Found.receiver()->getType()->isPointerTy())
    return std::nullopt;
  if (!Lookup) {
    bool IsMessenger = Found.ReturnsInMemory
                           ? Callee == "objc_msgSend_stret"
                           : Callee == "objc_msgSend" || Callee == "objc_msgSend_fpret";
    return IsMessenger ? std::optional(Found) : std::nullopt;
  }
  if (Callee != "objc_msg_lookup_super" || Lookup->arg_size() != 2 || !Lookup->hasOneUse() ||
      Lookup->getArgOperand(1) != Found.selector() || !comesJustBefore(*Lookup, *Call))
    return std::nullopt;
  Found.SuperClass = startOfSuperSend(*Lookup, Found.receiver());
  return Found.SuperClass ? std::optional(Found) : std::nullopt;
}

StringRef Send::name() const { return selectorName(selector()); }

bool hasAttachedRetain(const CallBase &Call) {
  return objcarc::hasAttachedCallOpBundle(&Call) &&
         objcarc::getAttachedARCFunctionKind(&Call) == objcarc::ARCInstKind::RetainRV;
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
