// Merges a guard into an earlier one, when no unknown code runs between them.
//
//   guard %p, {width}             guard %p, {width, height}
//   %w = load ...         =>      %w = load ...
//   guard %p, {height}            implied_guard %p, {height}
//   %h = load ...                 %h = load ...
//
// What is expected of a named class needs no receiver, and so can join any guard. What is expected
// of a new object is expected of the class that it was made from.
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/Heat.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"

#include <deque>

#define DEBUG_TYPE "objcfast-merge-guards"
STATISTIC(NumMerged, "Guards merged into an earlier one");

using namespace llvm;

namespace objcfast {
namespace {

/// A guess that may be wrong must not fail a guard on behalf of code that seldom runs.
constexpr double NearlyAsOften = 0.85;
constexpr unsigned MostFacts = 24, MostExpectations = 64;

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

  bool run() {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      visit(*Block);
    for (Fact &Each : All)
      if (Each.HasGrown)
        Each.Content.replace(*Each.Call);
    return Changed;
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
      else if (CallBase *Test = asOp(&I, Op::Guard))
        visitGuard(*Test, Known);
    }
    if (Known.size() > MostFacts)
      Known.erase(Known.begin(), Known.end() - MostFacts);
    AtEnd[&Block] = std::move(Known);
  }

  void visitGuard(CallBase &Test, const Facts &Known) {
    const Guard AsWritten = Guard::read(Test);
    Guard Wanted =
        AsWritten.Receiver ? Guard::on(AsWritten.Receiver, AsWritten.Expected) : AsWritten;
    for (const Fact *Each : Known)
      if (Each->Call == Wanted.Receiver)
        Wanted = Wanted.ofInstancesOf(Each->Call->getArgOperand(0));
    if (any_of(Known, [&](const Fact *Each) { return contradicts(Each->Content, Wanted); })) {
      Test.replaceAllUsesWith(ConstantInt::getFalse(Test.getContext()));
      Test.eraseFromParent();
      Changed = true;
      return;
    }
    Fact *Leader = leaderFor(Test, Wanted, Known);
    if (!Leader) {
      if (BasicBlock *Held = blockGuardedBy(Test))
        GuardOf[Held] = &All.emplace_back(Fact{&Test, Guard::read(Test)});
      return;
    }
    Leader->HasGrown |= Leader->Content.add(Wanted.Expected);
    IRBuilder<> Builder(&Test);
    AsWritten.emit(Builder, Op::ImpliedGuard);
    Test.replaceAllUsesWith(Builder.getTrue());
    Test.eraseFromParent();
    ++NumMerged;
    Changed = true;
  }

  Fact *leaderFor(const CallBase &Test, const Guard &Wanted, const Facts &Known) const {
    Fact *Willing = nullptr;
    for (Fact *Each : Known) {
      const Guard &Earlier = Each->Content;
      if (Earlier.Expected.empty() || (Wanted.Receiver && Wanted.Receiver != Earlier.Receiver))
        continue;
      auto IsCovered = [&](const Expectation &New) { return is_contained(Earlier.Expected, New); };
      if (all_of(Wanted.Expected, IsCovered))
        return Each;
      // The latest is taken, so that a wrong guess spoils as little as it can.
      if (Earlier.Expected.size() < MostExpectations && isSafeBet(Test, Wanted, *Each))
        Willing = Each;
    }
    return Willing;
  }

  /// A class that a rare branch names may not be initialised, and a receiver there may have been
  /// tested for a subclass. Either would fail the earlier guard for good.
  bool isSafeBet(const CallBase &Test, const Guard &Wanted, const Fact &Earlier) const {
    if (Test.hasFnAttr(attribute::Uncertain))
      return false;
    if (frequencyOf(Frequencies, Test) >= NearlyAsOften * frequencyOf(Frequencies, *Earlier.Call))
      return true;
    auto IsAboutKnownClass = [&](const Expectation &New) {
      return !New.Subject || any_of(Earlier.Content.Expected, [&](const Expectation &Old) {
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
  bool Changed = false;
};

} // namespace

PreservedAnalyses MergeGuardsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  return preservedUnless(F.hasFnAttribute(attribute::HasGuards) &&
                         GuardMerger(F, Analyses.getResult<BlockFrequencyAnalysis>(F)).run());
}

} // namespace objcfast
