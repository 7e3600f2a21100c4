// Carries out what the ownership analysis has decided. Every retain and release that it removes
// leaves a trace, from which the verifier works.
//
//   retain %a                     skipped_retain %a
//   br %ok, %fast, %exit          br %ok, %fast, %exit
// fast:                         fast:
//   release %a            =>      skipped_release %a
// exit:                         exit:
//                                 retain %a
//   call @unknown(%a)             call @unknown("objcfast-held" %a)
//   release %a                    release %a
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Remarks.h"
#include "Model/Send.h"
#include "Ownership/Retains.h"
#include "Pipeline/Passes.h"
#include "abi/site.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Transforms/Utils/Local.h"

#define DEBUG_TYPE "objcfast-ownership"
STATISTIC(NumCancelled, "Releases cancelled against a deferred retain");

using namespace llvm;

namespace objcfast {
namespace {

/// A temporary that is made on one arm of a conditional is undefined on the other. As nil it may be
/// counted on both.
void defineTemporaries(Function &F) {
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      for (Use &Incoming : Phi.incoming_values())
        if (Phi.getType()->isPointerTy() && isa<UndefValue>(Incoming))
          Incoming.set(Constant::getNullValue(Phi.getType()));
}

/// The parameter's remaining retains and releases come to depend on the caller's request.
void borrow(Argument &Parameter) {
  Function &F = *Parameter.getParent();
  unsigned Command = commandOf(F)->getArgNo();
  if (Parameter.getArgNo() <= Command || Parameter.getArgNo() > Command + MOST_HELD_ARGUMENTS)
    return;
  SmallVector<CallBase *> Counting;
  for (User *Each : Parameter.users())
    if (is_contained({Op::Retain, Op::Release}, opOf(*Each)))
      Counting.push_back(cast<CallBase>(Each));
  if (any_of(Counting, IsaPred<InvokeInst>))
    return;
  for (CallBase *Call : Counting) {
    IRBuilder<> Builder(Call);
    CallInst *Conditional =
        emit(Builder, opOf(*Call) == Op::Retain ? Op::RetainUnlessHeld : Op::ReleaseUnlessHeld,
             {&Parameter, Builder.getInt32(Parameter.getArgNo() - Command - 1)});
    if (Call->doesNotThrow())
      Conditional->setDoesNotThrow();
    Call->eraseFromParent();
  }
}

} // namespace

PreservedAnalyses OwnershipPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (callsTo(F, {Op::Retain, Op::Release}).empty() || !mayRestructure(F))
    return PreservedAnalyses::all();
  if (removeUnreachableBlocks(F))
    Analyses.invalidate(F, PreservedAnalyses::none());
  defineTemporaries(F);
  const CountingPlan Plan = planCounting(F, Analyses.getResult<DominatorTreeAnalysis>(F),
                                         Analyses.getResult<BlockFrequencyAnalysis>(F));
  for (Use *Argument : Plan.Held)
    if (Send::match(*Argument->getUser()))
      cast<CallBase>(Argument->getUser())
          ->addParamAttr(Argument->getOperandNo(), Attribute::get(F.getContext(), attribute::Held));
  for (auto [Call, Before] : Plan.Skipped) {
    IRBuilder<> Builder(Before);
    bool IsRelease = opOf(*Call) == Op::Release;
    emit(Builder, IsRelease ? Op::SkippedRelease : Op::SkippedRetain, Call->getArgOperand(0));
    if (IsRelease && !isa<Constant>(Call->getArgOperand(0))) {
      remarkDone(*Call, "CountingRemoved", "removed a release and its retain");
      ++NumCancelled;
    }
  }
  makeRetains(F, Plan);
  for (auto [Call, Before] : Plan.Skipped)
    eraseCall(*Call);
  if (F.hasFnAttribute(attribute::TakesRequests))
    for (Argument *Parameter : Plan.Borrowable)
      borrow(*Parameter);
  return PreservedAnalyses::none();
}

} // namespace objcfast
