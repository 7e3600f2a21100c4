// Merges a guard into an earlier one, when no unknown code runs between them.
//
//   guard %p, {width}             guard %p, {width, height}
//   %w = load ...         =>      %w = load ...
//   guard %p, {height}            implied_guard %p, {height}
//   %h = load ...                 %h = load ...
//
// What is expected of a named class needs no receiver, and so can join any guard. What is expected
// of a new object is expected of the class that it was made from.
//
// A guard just after a join may be known on only some of its edges. A second pass gives each of
// those a copy of it, for the first to merge. A loop's own edge is one, if a later guard in the
// loop is still tested in each iteration.
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/Heat.h"
#include "Pipeline/Passes.h"
#include "Speculate/BlockCopies.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Transforms/Utils/Local.h"

#include <deque>

#define DEBUG_TYPE "objcfast-merge-guards"
STATISTIC(NumMerged, "Guards merged into an earlier one");
#undef DEBUG_TYPE

using namespace llvm;

namespace objcfast {
namespace {

/// A guess that may be wrong must not fail a guard on behalf of code that seldom runs.
constexpr double NearlyAsOften = 0.85;
constexpr unsigned MostFacts = 24, MostExpectations = 64;
constexpr int LargestCopiedJoin = 100;
constexpr double LeastShareOfEdge = 0.2;

/// A guard that has held, or an object that has been made, since unknown code last ran.
struct Fact {
  CallBase *Call;
  Guard Content;
  bool HasGrown = false;
};

using Facts = SmallVector<Fact *, 8>;

StringRef familyOf(const CallBase &Test) {
  return Test.getFnAttr(attribute::Declared).getValueAsString();
}

/// The root class has been initialised if any other has.
bool isAboutRootInit(const CallBase &Test, const Expectation &Each) {
  return Each.Kind == EXPECT_ROOT_INIT && foundation::isRootClass(familyOf(Test).substr(1));
}

/// Whether the two expect different methods for one send.
bool contradicts(const Guard &Held, const Guard &Wanted) {
  return Wanted.Receiver == Held.Receiver && any_of(Wanted.Expected, [&](Expectation New) {
           return New.Kind == EXPECT_METHOD && any_of(Held.Expected, [&](const Expectation &Old) {
                    return Old.Value != New.Value &&
                           Old == Expectation{New.Kind, New.IsForInstances, New.Subject,
                                              New.Selector, Old.Value};
                  });
         });
}

class GuardMerger {
public:
  GuardMerger(Function &F, const BlockFrequencyInfo &Frequencies)
      : F(F), Frequencies(Frequencies) {}

  /// Finds what is known where, and changes nothing.
  void survey() {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      visit(*Block);
  }

  bool run() {
    Merges = true;
    survey();
    for (Fact &Each : All)
      if (Each.HasGrown)
        Each.Content.replace(*Each.Call);
    return Changed;
  }

  /// After a survey. Returns the blocks from which this one's guard could be merged.
  SmallVector<BasicBlock *> shortCutsTo(BasicBlock &Join) const {
    CallBase *Test = guardTestedBy(*Join.getTerminator());
    int Size = 0;
    for (const Instruction &I : Join) {
      Size += estimateSize(I);
      if (endsGuards(I) && opOf(I) != Op::Poll)
        return {};
    }
    if (!Test || !blockGuardedBy(*Test) || Test->getParent() != &Join || Join.isEHPad() ||
        Size > LargestCopiedJoin || !Join.hasNPredecessorsOrMore(2))
      return {};
    SmallVector<BasicBlock *> Found;
    for (BasicBlock *From : predecessors(&Join)) {
      Guard Wanted = Guard::read(*Test);
      if (Wanted.Receiver)
        Wanted.Receiver = Wanted.Receiver->DoPHITranslation(&Join, From);
      Facts Known = AtEnd.lookup(From);
      erase_if(Known, [&](const Fact *Each) { return Each->Call == Test; });
      double Here = frequencyOf(Frequencies, *From, Join);
      if (Here >= LeastShareOfEdge * frequencyOf(Frequencies, *Test) &&
          !is_contained(Found, From) && leaderFor(*Test, Wanted, Known, Here))
        Found.push_back(From);
    }
    return Found;
  }

private:
  /// A loop's header knows nothing, since its latch has not been visited.
  Facts factsAtStartOf(BasicBlock &Block) {
    std::optional<Facts> Common;
    for (BasicBlock *From : predecessors(&Block)) {
      if (isCutOff(*From, Block))
        continue;
      Facts Arriving = AtEnd.lookup(From);
      if (Common)
        erase_if(*Common, [&](Fact *Each) { return !is_contained(Arriving, Each); });
      else
        Common = std::move(Arriving);
    }
    if (!Common && !Block.isEntryBlock())
      Unreached.insert(&Block);
    Facts Known = Common.value_or(Facts());
    if (Fact *Passed = GuardOf.lookup(&Block))
      Known.push_back(Passed);
    return Known;
  }

  bool isCutOff(const BasicBlock &From, const BasicBlock &To) const {
    const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
    const auto *Known =
        Branch && Branch->isConditional() ? dyn_cast<ConstantInt>(Branch->getCondition()) : nullptr;
    return Unreached.contains(&From) || (Known && Branch->getSuccessor(Known->isZero()) != &To);
  }

  void visit(BasicBlock &Block) {
    Facts Known = factsAtStartOf(Block);
    for (Instruction &I : make_early_inc_range(Block)) {
      if (endsGuards(I))
        Known.clear();
      else if (CallBase *Made = asOp(&I, Op::Create))
        Known.push_back(&All.emplace_back(Fact{Made, {}}));
      else if (CallBase *Test = asOp(&I, Op::Guard); Test && !(Merges && merge(*Test, Known)))
        if (BasicBlock *Held = blockGuardedBy(*Test))
          GuardOf[Held] = &All.emplace_back(Fact{Test, Guard::read(*Test)});
    }
    if (Known.size() > MostFacts)
      Known.erase(Known.begin(), Known.end() - MostFacts);
    AtEnd[&Block] = std::move(Known);
  }

  /// Returns whether the guard has gone.
  bool merge(CallBase &Test, const Facts &Known) {
    const Guard AsWritten = Guard::read(Test);
    Guard Wanted =
        AsWritten.Receiver ? Guard::on(AsWritten.Receiver, AsWritten.Expected) : AsWritten;
    for (const Fact *Each : Known)
      if (Each->Call == Wanted.Receiver)
        Wanted = Wanted.ofInstancesOf(Each->Call->getArgOperand(0));
    if (isa_and_nonnull<ConstantPointerNull>(Wanted.Receiver) ||
        any_of(Known, [&](const Fact *Each) { return contradicts(Each->Content, Wanted); })) {
      makeFail(Test);
      return Changed = true;
    }
    Fact *Leader = leaderFor(Test, Wanted, Known, frequencyOf(Frequencies, Test));
    if (!Leader)
      return false;
    Leader->HasGrown |= Leader->Content.add(Wanted.Expected);
    IRBuilder<> Builder(&Test);
    AsWritten.emit(Builder, Op::ImpliedGuard);
    Test.replaceAllUsesWith(Builder.getTrue());
    Test.eraseFromParent();
    ++NumMerged;
    return Changed = true;
  }

  Fact *leaderFor(const CallBase &Test, const Guard &Wanted, const Facts &Known,
                  double Frequency) const {
    Fact *Willing = nullptr;
    for (Fact *Each : Known) {
      const Guard &Earlier = Each->Content;
      if (Earlier.Expected.empty() || (Wanted.Receiver && Wanted.Receiver != Earlier.Receiver))
        continue;
      auto IsCovered = [&](const Expectation &New) { return is_contained(Earlier.Expected, New); };
      if (all_of(Wanted.Expected, IsCovered))
        return Each;
      // The latest is taken, so that a wrong guess spoils as little as it can.
      if (Earlier.Expected.size() < MostExpectations && isSafeBet(Test, Wanted, *Each, Frequency))
        Willing = Each;
    }
    return Willing;
  }

  /// A class that a rare branch names may not be initialised, and a receiver there may have been
  /// tested for a subclass. Either would fail the earlier guard for good.
  bool isSafeBet(const CallBase &Test, const Guard &Wanted, const Fact &Earlier,
                 double Frequency) const {
    if (Test.hasFnAttr(attribute::Uncertain))
      return false;
    if (Frequency >= NearlyAsOften * frequencyOf(Frequencies, *Earlier.Call))
      return true;
    auto IsAboutKnownClass = [&](const Expectation &New) {
      return !New.Subject || New.Kind == EXPECT_INSTANCE_SIZE || isAboutRootInit(Test, New) ||
             any_of(Earlier.Content.Expected, [&](const Expectation &Old) {
               return Old.Subject == New.Subject && Old.Kind != EXPECT_INSTANCE_SIZE;
             });
    };
    return !familyOf(Test).empty() && all_of(Wanted.Expected, IsAboutKnownClass) &&
           (!Wanted.Receiver || familyOf(Test) == familyOf(*Earlier.Call));
  }

  Function &F;
  const BlockFrequencyInfo &Frequencies;
  std::deque<Fact> All;
  DenseMap<const BasicBlock *, Facts> AtEnd;
  DenseMap<const BasicBlock *, Fact *> GuardOf;
  SmallPtrSet<const BasicBlock *, 16> Unreached;
  bool Merges = false, Changed = false;
};

} // namespace

PreservedAnalyses MergeGuardsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  return preservedUnless(F.hasFnAttribute(attribute::HasGuards) &&
                         GuardMerger(F, Analyses.getResult<BlockFrequencyAnalysis>(F)).run());
}

PreservedAnalyses SplitGuardsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (!F.hasFnAttribute(attribute::HasGuards))
    return PreservedAnalyses::all();
  GuardMerger Merger(F, Analyses.getResult<BlockFrequencyAnalysis>(F));
  Merger.survey();
  SmallVector<std::pair<BasicBlock *, SmallVector<BasicBlock *>>> Wanted;
  for (BasicBlock &Join : F)
    if (SmallVector<BasicBlock *> Entrances = Merger.shortCutsTo(Join); !Entrances.empty())
      Wanted.emplace_back(&Join, std::move(Entrances));
  for (auto &[Join, Entrances] : Wanted) {
    BasicBlock &Held = *Join->getTerminator()->getSuccessor(0);
    for (Instruction &I : make_early_inc_range(*Join))
      if (opOf(I) == Op::Poll)
        I.moveBefore(Held, Held.getFirstInsertionPt());
    for (BasicBlock *From : Entrances)
      copyFor(From, Join, /*CopiesLoop=*/false);
  }
  removeUnreachableBlocks(F);
  return PreservedAnalyses::none();
}

} // namespace objcfast
