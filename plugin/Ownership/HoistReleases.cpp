// Moves the releases that follow a join up into its branches, when only some of those run unknown
// code. The others then need not make the retains either.
//
//        retain %a                       retain %a
//       ╱         ╲                     ╱         ╲
//   call @unknown  │         =>     call @unknown  │
//       ╲         ╱                 release %a   release %a
//        release %a                     ╲         ╱
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Keeps the time for a function in proportion to its size.
constexpr unsigned LongestSearch = 64;

/// The releases and notes at the block's start, up to the last release of something retained.
SmallVector<CallInst *> leadingReleases(BasicBlock &Join) {
  SmallVector<CallInst *> Leading;
  size_t Wanted = 0;
  for (Instruction &I : Join) {
    if (!I.mayReadOrWriteMemory() && !I.mayHaveSideEffects())
      continue;
    if (!isa<CallInst>(I) || !is_contained({Op::Release, Op::Own, Op::HandOver}, opOf(I)))
      break;
    auto *Object = dyn_cast<Instruction>(I.getOperand(0));
    if (Object && Object->getParent() == &Join && !isa<PHINode>(Object))
      break;
    Leading.push_back(cast<CallInst>(&I));
    if (opOf(I) == Op::Release && !isa<Constant>(I.getOperand(0)) &&
        (isa<PHINode>(I.getOperand(0)) ||
         any_of(I.getOperand(0)->users(), [](User *Each) { return opOf(*Each) == Op::Retain; })))
      Wanted = Leading.size();
  }
  Leading.resize(Wanted);
  return Leading;
}

enum Paths { Quiet = 1, Disturbed = 2, Both = Quiet | Disturbed };

/// What the paths from the end of `Fork` to the end of `Last` are like.
unsigned pathsBetween(const BasicBlock &Fork, const BasicBlock &Last) {
  unsigned Found = 0;
  SmallPtrSet<const BasicBlock *, 16> Seen;
  for (SmallVector<const BasicBlock *> Open{&Last}; !Open.empty();) {
    const BasicBlock *Block = Open.pop_back_val();
    if (Block == &Fork)
      Found |= Quiet;
    else if (Seen.size() == LongestSearch || any_of(*Block, [](const Instruction &I) {
               return opOf(I) != Op::Release && runsUnknownCode(I);
             }))
      Found |= Disturbed;
    else if (Seen.insert(Block).second)
      append_range(Open, predecessors(Block));
  }
  return Found;
}

bool hoist(BasicBlock &Join, DominatorTree &Dominators) {
  const SmallVector<CallInst *> Leading = leadingReleases(Join);
  if (Leading.empty() || Join.isEHPad() || Join.getUniquePredecessor())
    return false;
  const BasicBlock &Fork = *Dominators[&Join]->getIDom()->getBlock();
  SmallSetVector<BasicBlock *, 4> Groups[Both + 1];
  for (BasicBlock *From : predecessors(&Join)) {
    if (!Dominators.isReachableFromEntry(From) || Dominators.dominates(&Join, From))
      return false;
    Groups[pathsBetween(Fork, *From)].insert(From);
  }
  if (count_if(Groups, [](const auto &Each) { return !Each.empty(); }) < 2)
    return false;
  DomTreeUpdater Updater(Dominators, DomTreeUpdater::UpdateStrategy::Eager);
  for (const auto &Group : Groups) {
    if (Group.empty())
      continue;
    BasicBlock *Arm =
        Group.size() == 1 && Group.front()->getSingleSuccessor()
            ? Group.front()
            : SplitBlockPredecessors(&Join, Group.getArrayRef(), ".release", &Updater);
    for (CallInst *Each : Leading)
      IRBuilder<>(Arm->getTerminator())
          .Insert(Each->clone())
          ->setOperand(0, Each->getOperand(0)->DoPHITranslation(&Join, Arm));
  }
  for (CallInst *Each : Leading)
    Each->eraseFromParent();
  return true;
}

} // namespace

PreservedAnalyses HoistReleasesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (!F.hasFnAttribute(attribute::HasGuards))
    return PreservedAnalyses::all();
  // Later joins come first, so that a release can move up through several.
  const SmallVector<BasicBlock *> Blocks(post_order(&F));
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  return preservedUnless(count_if(
      Blocks, [&](BasicBlock *Join) { return !Join->isEntryBlock() && hoist(*Join, Dominators); }));
}

} // namespace objcfast
