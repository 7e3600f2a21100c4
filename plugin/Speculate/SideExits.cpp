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
#include "Speculate/Diamond.h"
#include "Speculate/GenericScopes.h"
#include "Speculate/ShortLives.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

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

/// Most releases are still to be removed. That of a variable's old value is not.
bool endsRegion(const Instruction &I) {
  if (opOf(I) == Op::Release)
    return releasesOldValue(I);
  return isa<CallBase>(I) && runsUnknownCode(I);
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
    findGenericBlocks();
    copyBlocks();
    connectCopies();
    mergeValues();
    SmallVector<BasicBlock *> Generic(Exits.getArrayRef());
    for (BasicBlock *Block : Copied)
      Generic.push_back(copyOf(Block));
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

  void findGenericBlocks() {
    const auto Spanned = findShortLives(F, Exits);
    SmallVector<BasicBlock *> Work;
    for (BasicBlock *Exit : Exits)
      append_range(Work, successors(Exit));
    while (!Work.empty()) {
      BasicBlock *Block = Work.pop_back_val();
      if (Block->isEHPad() || RegionEnds.contains(Block) || !Copied.insert(Block))
        continue;
      auto End =
          find_if(*Block, [&](Instruction &I) { return endsRegion(I) && !Spanned.contains(&I); });
      if (End != Block->end())
        RegionEnds.insert(Block->splitBasicBlock(End, "rejoin"));
      else if (!exitOf(*Block))
        append_range(Work, successors(Block));
    }
  }

  BasicBlock *copyOf(BasicBlock *Block) { return cast_or_null<BasicBlock>(Copies.lookup(Block)); }

  /// For now a copy's operands are the originals, unless they come earlier in its own block.
  void copyBlocks() {
    for (BasicBlock *Block : Copied) {
      ValueToValueMapTy Local;
      BasicBlock *Copy = CloneBasicBlock(Block, Local, ".generic", &F);
      Copies[Block] = Copy;
      for (auto [Original, Made] : zip(*Block, *Copy)) {
        Copies[&Original] = &Made;
        if (!isa<PHINode>(Made))
          RemapInstruction(&Made, Local, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
        RemapDbgRecordRange(F.getParent(), Made.getDbgRecordRange(), Local,
                            RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
      }
      for (PHINode &Phi : Copy->phis())
        Phi.removeIncomingValueIf([](unsigned) { return true; }, /*DeletePHIIfEmpty=*/false);
    }
  }

  /// Points a generic block's branch at copies. `Like` is the block that the phis there know of.
  void connect(BasicBlock *Generic, BasicBlock *Like) {
    Instruction *Branch = Generic->getTerminator();
    for (unsigned Index = 0; Index < Branch->getNumSuccessors(); ++Index) {
      BasicBlock *Original = Branch->getSuccessor(Index), *Copy = copyOf(Original);
      if (!Copy && Generic == Like)
        continue;
      Branch->setSuccessor(Index, Copy ? Copy : Original);
      for (auto [Phi, Target] : zip(Original->phis(), Branch->getSuccessor(Index)->phis()))
        Target.addIncoming(Phi.getIncomingValueForBlock(Like), Generic);
      if (Generic == Like)
        Original->removePredecessor(Generic, /*KeepOneInputPHIs=*/true);
    }
  }

  void connectCopies() {
    for (BasicBlock *Block : Copied) {
      BasicBlock *Copy = copyOf(Block);
      if (BasicBlock *Exit = exitOf(*Block)) {
        Instruction *Branch = Copy->getTerminator();
        DeadTests.emplace_back(Branch->getOperand(0));
        IRBuilder<>(Branch).CreateBr(Exit);
        Branch->eraseFromParent();
      } else {
        connect(Copy, Block);
      }
    }
    for (BasicBlock *Exit : Exits)
      connect(Exit, Exit);
  }

  /// Each copied value now has two definitions, and its uses may be reached from either.
  void mergeValues() {
    SmallVector<std::pair<Instruction *, SmallVector<Use *>>> Merged;
    for (BasicBlock *Block : Copied) {
      for (Instruction &I : *Block) {
        SmallVector<Use *> Elsewhere;
        for (Use &Each : I.uses())
          if (isa<PHINode>(Each.getUser()) ||
              cast<Instruction>(Each.getUser())->getParent() != Block)
            Elsewhere.push_back(&Each);
        if (!Elsewhere.empty() || I.isUsedByMetadata())
          Merged.emplace_back(&I, std::move(Elsewhere));
      }
    }
    SSAUpdater Updater;
    for (auto &[Original, Uses] : Merged) {
      Updater.Initialize(Original->getType(), Original->getName());
      Updater.AddAvailableValue(Original->getParent(), Original);
      Updater.AddAvailableValue(copyOf(Original->getParent()), Copies[Original]);
      for (Use *Each : Uses)
        Updater.RewriteUse(*Each);
      Updater.UpdateDebugValues(Original);
    }
    for (Value *Test : DeadTests)
      if (auto *Unused = dyn_cast<Instruction>(Test); Unused && Unused->use_empty())
        Unused->eraseFromParent();
  }

  Function &F;
  SmallSetVector<BasicBlock *, 16> Exits, Copied;
  SmallPtrSet<BasicBlock *, 16> RegionEnds;
  DenseMap<Value *, Value *> Copies;
  SmallVector<Value *> DeadTests;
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
