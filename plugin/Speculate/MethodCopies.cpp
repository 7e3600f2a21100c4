#include "Speculate/MethodCopies.h"

#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Operations.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr int LargestInlinedMethod = 400;
constexpr uint64_t LargestInlinedFrame = 256;
constexpr StringLiteral ShareMark = "objcfast.share";

StringRef obstacleIn(Function &Body) {
  if (!mayRestructure(Body) || Body.hasFnAttribute(Attribute::NoInline) || Body.isVarArg())
    return "its attributes forbid it";
  if (estimateSize(Body) > LargestInlinedMethod)
    return "it is too large";
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Body, BackEdges);
  if (!BackEdges.empty())
    return "it has a loop, beside which the call costs little";
  uint64_t FrameSize = 0;
  for (const Instruction &I : instructions(Body)) {
    if (is_contained({"llvm.returnaddress", "llvm.frameaddress"},
                     externalCallee(I).take_front(externalCallee(I).find(".p"))))
      return "it looks at its own frame";
    if (const auto *Local = dyn_cast<AllocaInst>(&I)) {
      std::optional<TypeSize> Size = Local->getAllocationSize(Body.getParent()->getDataLayout());
      if (!Size || (FrameSize += Size->getKnownMinValue()) > LargestInlinedFrame)
        return "its frame is too large";
    }
  }
  InlineResult Viable = isInlineViable(Body);
  return Viable.isSuccess() ? "" : Viable.getFailureReason();
}

/// An atomic accessor relies on being a call: nothing moves across that.
void fence(Instruction &Access) {
  for (Instruction *Before : {&Access, Access.getNextNode()})
    IRBuilder<>(Before).CreateFence(AtomicOrdering::SequentiallyConsistent,
                                    SyncScope::SingleThread);
}

Function *copyOf(Function &Body, const Heat &Estimate) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&Body, Map);
  // A send may throw whatever a -dealloc does, though ARC says that a release does not.
  Copy->removeFnAttr(Attribute::NoUnwind);
  for (Instruction &Original : instructions(Body)) {
    auto &I = *cast<Instruction>(Map[&Original]);
    if (CallBase *Release = asOp(&I, Op::Release))
      Release->removeFnAttr(Attribute::NoUnwind);
    if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
      fence(I);
    if (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) {
      Constant *Share = ConstantFP::get(Type::getDoubleTy(I.getContext()),
                                        Estimate.shareOf(*Original.getParent()));
      I.setMetadata(ShareMark, MDNode::get(I.getContext(), ConstantAsMetadata::get(Share)));
    }
  }
  return Copy;
}

} // namespace

MethodCopies::MethodCopies(const MethodTable &Methods, const Heat &Estimate) {
  for (const Method &Each : Methods.all()) {
    StringRef Obstacle = obstacleIn(*Each.Body);
    Copies[&Each] = {Obstacle.empty() ? copyOf(*Each.Body, Estimate) : nullptr, Obstacle};
  }
}

MethodCopies::~MethodCopies() {
  for (auto &[Original, Each] : Copies)
    if (Each.Body)
      Each.Body->eraseFromParent();
}

StringRef MethodCopies::obstacle(const Method &Callee, const Function &Caller) const {
  const auto &[Body, Obstacle] = Copies.at(&Callee);
  if (!Body)
    return Obstacle;
  bool IsCompatible =
      AttributeFuncs::areInlineCompatible(Caller, *Body) &&
      Caller.getFnAttribute("target-features") == Body->getFnAttribute("target-features") &&
      (!Caller.hasPersonalityFn() || !Body->hasPersonalityFn() ||
       Caller.getPersonalityFn() == Body->getPersonalityFn());
  return IsCompatible ? "" : "its attributes forbid it";
}

double MethodCopies::takeShare(CallBase &Inlined) {
  const MDNode *Share = Inlined.getMetadata(ShareMark);
  Inlined.setMetadata(ShareMark, nullptr);
  return Share ? mdconst::extract<ConstantFP>(Share->getOperand(0))->getValue().convertToDouble()
               : 0;
}

} // namespace objcfast
