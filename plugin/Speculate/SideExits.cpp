// Keeps a failed guard from joining the fast code again. It goes on in a generic copy of what
// follows, in which every send is a send, up to the end of the region: the next call of unknown
// code, or the next iteration of a loop. Nothing is known there anyway.
//
//        guard a                         guard a ──────▶ send a
//       ╱       ╲                           │               │
//   load a     send a                    load a             │
//       ╲       ╱                           │               ▼
//        guard b             =>          guard b ──────▶ send b
//       ╱       ╲                           │               │
//   load b     send b                    load b             │
//       ╲       ╱                           │               │
//         call                            call ◀────────────╯
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Pipeline/Passes.h"
#include "Speculate/BlockCopies.h"
#include "Speculate/Diamond.h"
#include "Speculate/GenericScopes.h"
#include "Speculate/ShortLives.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace objcfast {
namespace {

/// The block that the branch leaves for, if it is a side exit.
BasicBlock *exitOf(const BasicBlock &Block) {
  const Instruction *Branch = Block.getTerminator();
  if (Branch->hasMetadata(OtherGuessMark))
    return exitOf(*Branch->getSuccessor(1));
  return Branch->hasMetadata(SideExitMark) ? Branch->getSuccessor(1) : nullptr;
}

/// Most releases are still to be removed.
bool endsRegion(const Instruction &I) {
  return isa<CallBase>(I) && opOf(I) != Op::Release && runsUnknownCode(I);
}

/// The generic copy comes back to a loop's header with real objects. So the loop gets a second fast
/// copy, which it never comes back to, and in which they can stay virtual.
void copyLoop(const LoopOfShortLives &Wanted, ArrayRef<BasicBlock *> Generic) {
  const SmallPtrSet<BasicBlock *, 32> IsGeneric(Generic.begin(), Generic.end());
  auto IsInExtent = [&](BasicBlock *Block) {
    auto Has = [&](Instruction &I) { return Wanted.Extent.contains(&I); };
    // The end of a region may have left only a jump in its block.
    BasicBlock *Rest = Block->size() == 1 ? Block->getSingleSuccessor() : nullptr;
    return any_of(*Block, Has) || (Rest && any_of(*Rest, Has));
  };
  SmallSetVector<BasicBlock *, 32> Blocks;
  Blocks.insert(Wanted.Header);
  for (size_t Next = 0; Next < Blocks.size(); ++Next)
    for (BasicBlock *To : successors(Blocks[Next]))
      if (!To->isEHPad() && !IsGeneric.contains(To) && IsInExtent(To))
        Blocks.insert(To);
  SmallSetVector<BasicBlock *, 8> Entrances;
  for (BasicBlock *Block : Blocks)
    for (BasicBlock *From : predecessors(Block))
      if (Blocks.contains(From)
              ? Wanted.RenewsAll && Block == Wanted.Header
              : Wanted.StartsVirtual && Wanted.Lives.contains(From->getTerminator()))
        Entrances.insert(From);
  copyFor(Entrances.getArrayRef(), Blocks.getArrayRef(), /*CopiesLoop=*/true);
}

class Splitter {
public:
  explicit Splitter(Function &F) : F(F) {
    for (BasicBlock &Block : F)
      if (BasicBlock *Exit = exitOf(Block))
        Exits.insert(Exit);
  }

  bool run() {
    if (Exits.empty())
      return false;
    endRegionsAtLoops();
    const ShortLives Lives = findShortLives(F, Exits);
    findGenericBlocks(Lives);
    SmallVector<BasicBlock *> Generic = makeGenericCopy();
    for (const LoopOfShortLives &Each : Lives.Loops)
      copyLoop(Each, Generic);
    giveScopesOfTheirOwn(Generic);
    for (BasicBlock &Block : F)
      for (StringRef Mark : {SideExitMark, OtherGuessMark})
        Block.getTerminator()->setMetadata(Mark, nullptr);
    return true;
  }

private:
  /// A loop that walks from object to object with no call holds no reference to them. The generic
  /// copy does hold one, and so could come back only if the fast copy counted too.
  bool isUncountedWalk(const Loop &Walk) const {
    bool CountsCursor = any_of(Walk.getHeader()->phis(), [](const PHINode &Phi) {
      return any_of(Phi.users(), [](const User *Each) { return opOf(*Each) == Op::Release; });
    });
    return CountsCursor && all_of(Walk.blocks(), [&](BasicBlock *Block) {
             return Exits.contains(Block) || none_of(*Block, endsRegion);
           });
  }

  void endRegionsAtLoops() {
    SmallPtrSet<const BasicBlock *, 16> InGuardedCycle;
    for (auto Cycle = scc_begin(&F); !Cycle.isAtEnd(); ++Cycle)
      if (any_of(*Cycle, [&](BasicBlock *Block) { return Exits.contains(Block); }))
        InGuardedCycle.insert(Cycle->begin(), Cycle->end());
    const DominatorTree Dominators(F);
    const LoopInfo Loops(Dominators);
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
    FindFunctionBackedges(F, BackEdges);
    SmallPtrSet<const BasicBlock *, 8> Seen;
    for (auto [Latch, Target] : BackEdges) {
      auto *Header = const_cast<BasicBlock *>(Target);
      if (!Seen.insert(Header).second)
        continue;
      const Loop *Natural = Loops.isLoopHeader(Header) ? Loops.getLoopFor(Header) : nullptr;
      if (!Natural || !isUncountedWalk(*Natural))
        RegionEnds.insert(Header);
      if (Natural
              ? any_of(Natural->blocks(), [&](BasicBlock *Each) { return Exits.contains(Each); })
              : InGuardedCycle.contains(Header)) {
        IRBuilder<> Builder(Header, Header->getFirstInsertionPt());
        emit(Builder, Op::Poll, {});
      }
    }
  }

  void findGenericBlocks(const ShortLives &Lives) {
    SmallVector<BasicBlock *> Work;
    for (BasicBlock *Exit : Exits)
      append_range(Work, successors(Exit));
    while (!Work.empty()) {
      BasicBlock *Block = Work.pop_back_val();
      if (Block->isEHPad() || RegionEnds.contains(Block) || !Copied.insert(Block))
        continue;
      auto End = find_if(
          *Block, [&](Instruction &I) { return endsRegion(I) && !Lives.Spanned.contains(&I); });
      if (End != Block->end())
        RegionEnds.insert(Block->splitBasicBlock(End, "rejoin"));
      else if (!exitOf(*Block))
        append_range(Work, successors(Block));
    }
  }

  /// Returns the generic blocks.
  SmallVector<BasicBlock *> makeGenericCopy() {
    BlockCopies Copies(Copied.getArrayRef(), ".generic");
    SmallVector<BasicBlock *> Generic(Exits.getArrayRef());
    SmallVector<Value *> Tests;
    for (BasicBlock *Block : Copied) {
      Generic.push_back(Copies.of(Block));
      if (BasicBlock *Exit = exitOf(*Block)) {
        Instruction *Branch = Copies.of(Block)->getTerminator();
        Tests.push_back(Branch->getOperand(0));
        IRBuilder<>(Branch).CreateBr(Exit);
        Branch->eraseFromParent();
      } else {
        Copies.connectCopyOf(Block);
      }
    }
    for (BasicBlock *Exit : Exits)
      Copies.redirect(Exit);
    Copies.mergeValues();
    for (Value *Test : Tests)
      if (auto *Unused = dyn_cast<Instruction>(Test); Unused && Unused->use_empty())
        Unused->eraseFromParent();
    return Generic;
  }

  Function &F;
  SmallSetVector<BasicBlock *, 16> Exits, Copied;
  SmallPtrSet<BasicBlock *, 16> RegionEnds;
};

} // namespace

PreservedAnalyses SideExitsPass::run(Function &F, FunctionAnalysisManager &) {
  if (!F.hasFnAttribute(attribute::HasGuards))
    return PreservedAnalyses::all();
  removeUnreachableBlocks(F);
  Splitter(F).run();
  return PreservedAnalyses::none();
}

} // namespace objcfast
