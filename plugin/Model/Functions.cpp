#include "Model/Functions.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Operations.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {

namespace {

constexpr int LargestCheapMethod = 400, LargestInlinedMethod = 1200;
constexpr uint64_t LargestInlinedFrame = 256;

/// Most cleanups go with the sends that could throw.
int usualSizeOf(const Function &Body) {
  SmallSetVector<const BasicBlock *, 16> Reached;
  Reached.insert(&Body.front());
  int Size = 0;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    for (const Instruction &I : *Reached[Next])
      Size += estimateSize(I);
    for (const BasicBlock *To : successors(Reached[Next]))
      if (!To->isEHPad())
        Reached.insert(To);
  }
  return Size;
}

} // namespace

bool mayRestructure(const Function &F) { return !F.isDeclarationForLinker() && mayCopy(F); }

bool mayCopy(const Function &F) {
  // A coroutine may resume on another thread, and setjmp returns along no edge of the graph.
  if (!allowsOptimizer(F) || F.isPresplitCoroutine() || F.callsFunctionThatReturnsTwice())
    return false;
  return none_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return isa<IndirectBrInst, CallBrInst>(I) || I.getType()->isTokenTy() ||
           (Call && (Call->cannotDuplicate() || Call->isConvergent() || Call->isMustTailCall()));
  });
}

void holdBackFromInlining(Function &Method) {
  if (Method.hasFnAttribute(Attribute::NoInline))
    return;
  Method.removeFnAttr(Attribute::AlwaysInline);
  Method.addFnAttr(Attribute::NoInline);
  Method.addFnAttr(attribute::HeldBack);
}

void stopHoldingBack(Function &F) {
  if (F.hasFnAttribute(attribute::HeldBack))
    F.removeFnAttr(Attribute::NoInline);
  F.removeFnAttr(attribute::HeldBack);
}

AllocaInst *newLocal(Function &F, Type *Held) {
  return IRBuilder<>(&F.front(), F.front().begin()).CreateAlloca(Held);
}

Instruction *splitEdge(Instruction &Branch, unsigned Successor) {
  BasicBlock *To = Branch.getSuccessor(Successor);
  return (To->isLandingPad() ? SplitBlockPredecessors(To, Branch.getParent(), ".edge")
                             : SplitKnownCriticalEdge(&Branch, Successor))
      ->getTerminator();
}

Value *nilOnEdge(const Instruction &Branch, unsigned Successor) {
  const auto *Choice = dyn_cast<BranchInst>(&Branch);
  const auto *Test =
      Choice && Choice->isConditional() ? dyn_cast<ICmpInst>(Choice->getCondition()) : nullptr;
  if (!Test || !Test->isEquality() || !isa<ConstantPointerNull>(Test->getOperand(1)))
    return nullptr;
  return (Test->getPredicate() == ICmpInst::ICMP_EQ) == (Successor == 0) ? Test->getOperand(0)
                                                                         : nullptr;
}

StringRef costOfInlining(const Function &Body) {
  if (usualSizeOf(Body) > LargestCheapMethod)
    return "it is too large";
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Body, BackEdges);
  return BackEdges.empty() ? "" : "it has a loop, beside which the call costs little";
}

StringRef obstacleToInlining(Function &Body) {
  if (Body.isDeclaration())
    return "it is too large to bring from its file, or uses what is private there";
  if (!mayCopy(Body) || Body.hasFnAttribute(Attribute::NoInline) || Body.isVarArg())
    return "its attributes forbid it";
  if (usualSizeOf(Body) > LargestInlinedMethod)
    return "it is too large";
  // Without ARC no object vanishes, which is what makes a costly method worth it.
  if (!Body.hasFnAttribute(attribute::UsesARC) && !costOfInlining(Body).empty())
    return costOfInlining(Body);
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

} // namespace objcfast
