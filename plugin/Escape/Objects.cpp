// Keeps a new object's ivars as plain values, and allocates it only on the paths where it escapes.
//
//   %v = create Vector                      br %ok, %fast, %exit
//   store %x, %v.x                        fast:
//   br %ok, %fast, %exit                    ret %x
// fast:                           =>      exit:
//   %a = load %v.x                          %v = create Vector
//   release %v                              store %x, %v.x
//   ret %a                                  call @objc_msgSend(%v, ...)
// exit:
//   call @objc_msgSend(%v, ...)
//
// A store of an object is an escape. So one that is held by another goes in a later round, once the
// holder's ivars have become values.
#include "Escape/Families.h"
#include "Escape/Tails.h"
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Heat.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Transforms/Utils/Local.h"

#define DEBUG_TYPE "objcfast-escape"
STATISTIC(NumRemoved, "Allocations removed from a path");

using namespace llvm;

namespace objcfast {
namespace {

/// Of the objects that a place asks for: the share that must go unallocated.
constexpr double LeastSavedShare = 0.1;
constexpr unsigned MostRoundsOfTails = 12;
/// In bytes. Nothing else saves as much, so this comes before the fast paths in the budget.
constexpr int LargestGrowth = 800, LargestGrowthByTails = 8000;

SmallVector<CallBase *> creationsIn(const Family &Kin) {
  SmallVector<CallBase *> Creations;
  for (Instruction *Member : Kin.Members)
    if (CallBase *Create = asOp(Member, Op::Create))
      Creations.push_back(Create);
  return Creations;
}

/// The nearest guard that has always held before the instruction.
CallBase *guardBefore(const Instruction &I, const DominatorTree &Dominators) {
  for (const DomTreeNode *Node = Dominators.getNode(I.getParent()); Node; Node = Node->getIDom()) {
    BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    CallBase *Test = From ? guardTestedBy(*From->getTerminator()) : nullptr;
    if (Test && From->getTerminator()->getSuccessor(0) == Node->getBlock())
      return Test;
  }
  return nullptr;
}

void removeTrivialPhis(Function &F) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock &Block : F) {
      for (PHINode &Phi : make_early_inc_range(Block.phis())) {
        if (Value *Only = Phi.hasConstantValue()) {
          Phi.replaceAllUsesWith(Only);
          Phi.eraseFromParent();
          Changed = true;
        }
      }
    }
  }
}

class ObjectRemover {
public:
  ObjectRemover(Module &M, FunctionAnalysisManager &Analyses) : Analyses(Analyses), Methods(M) {}

  void run(Function &F) {
    bool HasSettled = false;
    for (CallBase *Test : callsTo(F, {Op::Guard}))
      HasSettled |= settleGuess(*Test);
    removeUnreachableBlocks(F);
    unfoldSelects(F);
    Analyses.invalidate(F, PreservedAnalyses::none());
    int Room = std::min(estimateSize(F), LargestGrowthByTails);
    for (unsigned Round = 0;
         Round < MostRoundsOfTails && copyTails(familiesIn(F, Phis::All), Methods, Room); ++Round) {
      removeUnreachableBlocks(F);
      removeTrivialPhis(F);
      Analyses.invalidate(F, PreservedAnalyses::none());
    }
    SmallVector<Family, 0> Chosen = familiesIn(F, Phis::ThosePaying);
    const DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
    erase_if(Chosen, [&](const Family &Kin) { return !isWorthRemoving(Kin); });
    MapVector<CallBase *, Guard> Widened;
    for (const Family &Kin : Chosen) {
      for (CallBase *Create : creationsIn(Kin)) {
        CallBase *Test = guardBefore(*Create, Dominators);
        Guard &Content = Widened.insert({Test, Guard::read(*Test)}).first->second;
        Content.add(Kin.Form->Sizes);
        Content.add(Kin.Form->Dealloc);
        ++NumRemoved;
      }
    }
    for (auto &[Test, Content] : Widened)
      Content.replace(*Test);
    for (Family &Kin : Chosen)
      remove(Kin);
    if (!Chosen.empty() || HasSettled)
      return Analyses.invalidate(F, PreservedAnalyses::none());
    F.removeFnAttr(attribute::MayLoseObjects);
    for (auto &[Create, Reason] : Kept)
      if (!Create->hasFnAttr(attribute::Delayed))
        remarkAllocationKept(*Create, classMadeBy(*Create), Reason);
  }

private:
  SmallVector<Family, 0> familiesIn(Function &F, Phis Wanted) {
    Frequencies = &Analyses.getResult<BlockFrequencyAnalysis>(F);
    const DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
    Kept.clear();
    return findFamilies(
        F, Methods, *Frequencies,
        [&](CallBase &Create) {
          StringRef Obstacle = classMadeBy(Create).empty() || !guardBefore(Create, Dominators)
                                   ? "its class is not known for sure"
                                   : shapeFor(Create).Obstacle;
          if (!Obstacle.empty())
            Kept.emplace_back(&Create, Obstacle);
          return Obstacle.empty() ? &shapeFor(Create) : nullptr;
        },
        Wanted);
  }

  void remove(Family &Kin) const {
    do
      settle(Kin, Methods);
    while (any_of(Kin.Members, [&](Instruction *Member) {
      return splitEdges(VirtualObject(*Member, Kin, Methods).life());
    }));
    VirtualObject::remove(Kin, Methods);
  }

  /// Of several guesses for a new object, one is right.
  bool settleGuess(CallBase &Test) const {
    StringRef Class = classMadeBy(*Test.getArgOperand(0));
    if (Class.empty() || !Test.hasFnAttr(attribute::Uncertain))
      return false;
    Test.removeFnAttr(attribute::Uncertain);
    if (expectsOtherMethod(Guard::read(Test), Class, Methods))
      makeFail(Test);
    return true;
  }

  const Shape &shapeFor(const CallBase &Create) {
    auto [Entry, IsNew] = Shapes.try_emplace(classMadeBy(Create));
    return IsNew ? Entry->second = shapeOf(classMadeBy(Create), Methods) : Entry->second;
  }

  bool isWorthRemoving(const Family &Kin) {
    double Asked = 0, Saved = 0, Likeliest = 0;
    int Growth = 0;
    std::string Escape = "it is never released";
    auto Count = [&](const Life::Event &Each) {
      double Here = frequencyOf(*Frequencies, *Each.At, Each.Successor) *
                    (Each.Was.MayBeReal ? 1 - Kin.RealShare : 1);
      Asked += Here;
      return Here;
    };
    for (Instruction *Member : Kin.Members) {
      const VirtualObject Object(*Member, Kin, Methods);
      Growth += Object.growth();
      for (const Life::Event &Death : Object.life().Deaths)
        Saved += Count(Death);
      for (const Life::Event &Birth : Object.life().Births)
        if (double Here = Count(Birth); Here > Likeliest)
          std::tie(Likeliest, Escape) = std::pair(Here, "it escapes" + atLineOf(*Birth.At));
    }
    bool Pays = Saved > LeastSavedShare * Asked;
    bool Fits = Pays && Growth <= LargestGrowth * static_cast<int>(Kin.Members.size());
    for (CallBase *Create : creationsIn(Kin)) {
      if (!Fits)
        Kept.emplace_back(Create,
                          Pays ? "it would have to be made at too many side exits" : Escape);
      else if (!Create->hasFnAttr(attribute::Delayed))
        remarkAllocationRemoved(*Create, classMadeBy(*Create),
                                Likeliest >= ColdShare * Asked ? Escape : "");
    }
    return Fits;
  }

  FunctionAnalysisManager &Analyses;
  MethodTable Methods;
  StringMap<Shape> Shapes;
  // Of the present function.
  SmallVector<std::pair<CallBase *, std::string>> Kept;
  const BlockFrequencyInfo *Frequencies = nullptr;
};

} // namespace

PreservedAnalyses RemoveObjectsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  std::optional<ObjectRemover> Remover;
  for (Function &F : M) {
    if (!F.hasFnAttribute(attribute::MayLoseObjects))
      continue;
    if (!Remover)
      Remover.emplace(M, functionAnalyses(M, Analyses));
    Remover->run(F);
  }
  return preservedUnless(Remover.has_value());
}

} // namespace objcfast
