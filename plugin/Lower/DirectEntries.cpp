#include "Lower/DirectEntries.h"

#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Results.h"
#include "abi/site.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Most calls come from optimised code, which makes every request that it can.
constexpr uint32_t RequestedWeight = 15, UnrequestedWeight = 1;

/// Returns the end of a new block before `At`, which runs if the request was or was not made.
Instruction *splitOn(unsigned Request, bool IsMade, Instruction &At, bool Returns = false) {
  IRBuilder<> Builder(&At);
  Value *Bits = Builder.CreatePtrToInt(commandOf(*At.getFunction()), Builder.getInt8Ty());
  Value *Test = Builder.CreateICmp(IsMade ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ,
                                   Builder.CreateAnd(Bits, Request), Builder.getInt8(0));
  MDBuilder Weights(At.getContext());
  return SplitBlockAndInsertIfThen(
      Test, &At, /*Unreachable=*/Returns,
      IsMade ? Weights.createBranchWeights(RequestedWeight, UnrequestedWeight)
             : Weights.createBranchWeights(UnrequestedWeight, RequestedWeight));
}

void lowerConditional(CallBase &Call) {
  uint64_t Place = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
  IRBuilder<> Builder(splitOn(REQUEST_HELD_ARGUMENT << Place, /*IsMade=*/false, Call));
  CallInst *Made = emit(Builder, opOf(Call) == Op::RetainUnlessHeld ? Op::Retain : Op::Release,
                        Call.getArgOperand(0));
  if (Call.doesNotThrow())
    Made->setDoesNotThrow();
  Call.eraseFromParent();
}

/// Nobody asks for a result that is retained anyway.
bool returnsObject(const Method &Each) {
  StringRef Types = selectorTypes(Each.Selector);
  return Each.Body->getReturnType()->isPointerTy() &&
         (Types.starts_with("@") || Types.starts_with("#")) &&
         !foundation::returnsRetained(selectorName(Each.Selector));
}

Function *makeImp(Function &Body) {
  const std::string Symbol = symbolOf(Body).str();
  Function *Imp = Function::Create(Body.getFunctionType(), Body.getLinkage(), Symbol + ".imp");
  Body.getParent()->getFunctionList().insert(Body.getIterator(), Imp);
  // The other files' guards know the IMP by the name that ThinLTO has given it.
  if (!Body.hasLocalLinkage()) {
    Imp->takeName(&Body);
    Imp->setVisibility(Body.getVisibility());
    Body.setLinkage(GlobalValue::InternalLinkage);
    Body.setName(Symbol);
  }
  Imp->setAttributes(Body.getAttributes());
  Imp->removeFnAttr(Attribute::AlwaysInline);
  for (Attribute::AttrKind Kind :
       {Attribute::StackProtect, Attribute::StackProtectStrong, Attribute::StackProtectReq})
    Imp->removeFnAttr(Kind);
  Imp->addFnAttr(Attribute::OptimizeForSize); // It then needs no padding.
  Body.replaceAllUsesWith(Imp);
  IRBuilder<> Builder(BasicBlock::Create(Body.getContext(), "", Imp));
  SmallVector<Value *> Arguments(make_pointer_range(Imp->args()));
  Arguments[commandOf(Body)->getArgNo()] = ConstantPointerNull::get(Builder.getPtrTy());
  CallInst *Jump = Builder.CreateCall(&Body, Arguments);
  Jump->setAttributes(Body.getAttributes().removeFnAttributes(Body.getContext()));
  Jump->setTailCallKind(CallInst::TCK_MustTail);
  Jump->setIsNoInline();
  Builder.CreateRet(Jump->getType()->isVoidTy() ? nullptr : Jump);
  return Imp;
}

} // namespace

std::optional<DirectEntry> lowerConventions(Function &Body, const Method *AsMethod) {
  bool Autoreleases = Body.hasFnAttribute(attribute::AutoreleasesResult);
  bool TakesRequests = AsMethod && Body.hasFnAttribute(attribute::TakesRequests);
  bool RetainsResults = TakesRequests && (Autoreleases || returnsObject(*AsMethod));
  SmallVector<CallBase *> Conditional =
      callsTo(Body, {Op::RetainUnlessHeld, Op::ReleaseUnlessHeld});
  bool ReadsRequest = RetainsResults || !Conditional.empty();
  Body.removeFnAttr(attribute::AutoreleasesResult);
  if (Autoreleases || ReadsRequest)
    forgetInferences(Body);
  // A debugger must not show the request as _cmd.
  if (TakesRequests)
    commandOf(Body)->replaceAllUsesWith(PoisonValue::get(commandOf(Body)->getType()));

  SmallVector<ReturnInst *> Returns;
  for (BasicBlock &Block : Body)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        Return && (Autoreleases || RetainsResults) && !isa<ConstantData>(Return->getReturnValue()))
      Returns.push_back(Return);
  for (ReturnInst *Return : Returns) {
    Value *Result = Return->getReturnValue();
    if (!Autoreleases) {
      IRBuilder<> Builder(splitOn(REQUEST_RETAINED_RESULT, /*IsMade=*/true, *Return));
      emit(Builder, Op::Retain, Result);
    } else if (RetainsResults) {
      returnAutoreleased(*splitOn(REQUEST_RETAINED_RESULT, /*IsMade=*/false, *Return, true),
                         Result);
    } else {
      returnAutoreleased(*Return, Result);
    }
  }
  for (CallBase *Call : Conditional)
    lowerConditional(*Call);
  if (!TakesRequests)
    return std::nullopt;
  return DirectEntry{ReadsRequest ? makeImp(Body) : &Body, RetainsResults};
}

} // namespace objcfast
