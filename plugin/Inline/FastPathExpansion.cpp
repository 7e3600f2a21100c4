#include "Inline/FastPathExpansion.h"

#include "Inline/Accessors.h"
#include "Inline/FastPaths.h"
#include "Inline/Heat.h"
#include "Inline/Remarks.h"
#include "Inline/Requests.h"
#include "OptOut.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Below this share of its function's heat, a call is on some slow path and is left a call.
constexpr double ColdShare = 0.02;

/// Spells objc_storeStrong out, so that its retain and its release can each be removed or inlined.
void splitStrongStore(CallBase &Call) {
  IRBuilder<> Builder(&Call);
  Value *Location = Call.getArgOperand(0), *Object = Call.getArgOperand(1);
  if (!isa<ConstantPointerNull>(Object))
    Builder.CreateIntrinsic(Intrinsic::objc_retain, ArrayRef<Type *>(), {Object})
        ->setDoesNotThrow();
  Value *Old = Builder.CreateLoad(Object->getType(), Location);
  Builder.CreateStore(Object, Location);
  Builder.CreateIntrinsic(Intrinsic::objc_release, ArrayRef<Type *>(), {Old})->setDoesNotThrow();
  Call.eraseFromParent();
}

/// Whether it releases what a variable held before a store, which is often nil.
bool releasesOldValue(const CallBase &Call) {
  return Call.getIntrinsicID() == Intrinsic::objc_release && isa<LoadInst>(Call.getArgOperand(0)) &&
         isa_and_nonnull<StoreInst>(Call.getPrevNode());
}

StringRef fastPathFor(const CallBase &Call) {
  StringRef Name = runtimeFunctionOf(Call);
  if (Name == "objc_opt_class" && referencedClass(Call.getArgOperand(0)))
    return "class_of_named_class";
  return Name == "objc_retain" && !Call.doesNotThrow() ? "retain_that_may_throw" : Name;
}

/// Drops the fast paths' tests for nil and for a tag where the receiver is a named class.
void foldTestsOfClass(Instruction &Class) {
  using namespace PatternMatch;
  Class.setMetadata(LLVMContext::MD_nonnull, MDNode::get(Class.getContext(), {}));
  for (User *Address : Class.users())
    for (User *Tag : Address->users())
      if (match(Tag, m_And(m_PtrToInt(m_Specific(&Class)), m_SpecificInt(TAG_MASK))))
        Tag->replaceAllUsesWith(Constant::getNullValue(Tag->getType()));
}

/// Finds the thread's state once, outside any loop, instead of once for each fast path.
void shareThreadAddress(Function &F, FunctionAnalysisManager &Analyses) {
  SmallVector<Instruction *> Lookups;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address &&
        Call->getArgOperand(0)->getName().starts_with("objcfast_"))
      Lookups.push_back(Call);
  if (Lookups.empty())
    return;
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  Instruction *Place = Lookups.front();
  for (Instruction *Lookup : Lookups)
    Place = Dominators.findNearestCommonDominator(Place, Lookup);
  if (const Loop *Inner = Analyses.getResult<LoopAnalysis>(F).getLoopFor(Place->getParent()))
    Place =
        Dominators[Inner->getOutermostLoop()->getHeader()]->getIDom()->getBlock()->getTerminator();
  Instruction *Shared = IRBuilder<>(Place).Insert(Lookups.front()->clone());
  for (Instruction *Lookup : Lookups) {
    Lookup->replaceAllUsesWith(Shared);
    Lookup->eraseFromParent();
  }
}

class FastPathExpander {
public:
  FastPathExpander(Module &M, FunctionAnalysisManager &Analyses, Budget &Room)
      : M(M), Analyses(Analyses), Room(Room), Methods(M) {
    // A coroutine may resume on another thread, and so must not hold on to this one's state.
    for (Function &F : M)
      if (mayOptimize(F) && !F.isPresplitCoroutine())
        Functions.push_back(&F);
  }

  void run() {
    for (Function *F : Functions) {
      if (std::optional<MethodNote> Note = Methods.withBody(*F) ? matchAccessor(*F) : std::nullopt)
        Notes[F] = *Note;
      else if (Methods.withBody(*F) && openToRequests(*F))
        Open.insert(F);
      prepare(*F);
    }
    Room.open(M);
    expandHottest(/*Counting=*/false);
    Room.close(M);
    Room.open(M);
    expandHottest(/*Counting=*/true);

    for (Function *F : Expanded)
      shareThreadAddress(*F, Analyses);
    for (Function *F : Functions) {
      restoreReturnTailCalls(*F);
      if (Open.contains(F) && offerRetainedResult(*F, mayBeAskedToRetain(*Methods.withBody(*F))))
        honour(*F, REQUEST_RETAINED_RESULT);
    }
    for (Function *F : Functions)
      makeRequests(*F, Notes);
    emitMethodNotes(M, Methods, Notes);
    if (!Functions.empty())
      bindRuntimeEagerly(M);
  }

private:
  void honour(const Function &Body, request Request) {
    Notes.try_emplace(&Body, MethodNote{SITE_ANY_METHOD, nullptr}).first->second.Requests |=
        Request;
  }

  /// An initialiser returns self too, but no caller retains its result.
  static bool mayBeAskedToRetain(const Method &Each) {
    return selectorTypes(Each.Selector).starts_with("@") &&
           !selectorName(Each.Selector).starts_with("init");
  }

  static void prepare(Function &F) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (auto *Call = dyn_cast<IntrinsicInst>(&I);
          Call && Call->getIntrinsicID() == Intrinsic::objc_storeStrong)
        splitStrongStore(*Call);
      else if (Call && Call->getIntrinsicID() == Intrinsic::objc_retain)
        Call->replaceAllUsesWith(Call->getArgOperand(0));
      else if (Call && Call->getIntrinsicID() == Intrinsic::objc_clang_arc_noop_use &&
               !isa<CallBase>(Call->getArgOperand(0)))
        Call->eraseFromParent();
    }
  }

  void tidy(Function &F) {
    for (Instruction &I : instructions(F))
      if (referencedClass(&I))
        foldTestsOfClass(I);
    Analyses.invalidate(F, PreservedAnalyses::none());
    FunctionPassManager Passes;
    Passes.addPass(EarlyCSEPass());
    Passes.addPass(JumpThreadingPass(/*Threshold=*/1));
    Passes.addPass(SimplifyCFGPass());
    Passes.run(F, Analyses);
  }

  /// Goes through every opportunity in order of worth, and takes those of one sort. The first time,
  /// counting only holds its place in the order.
  void expandHottest(bool Counting) {
    struct Candidate {
      CallBase *Call;
      double Worth;
      int Growth;
      size_t Order; ///< Breaks ties, so that the output is reproducible.
    };
    SmallVector<Candidate> Candidates;
    Heat Estimate(M, Methods, Analyses);
    for (Function *F : Functions) {
      for (Instruction &I : instructions(*F)) {
        auto *Call = dyn_cast<CallBase>(&I);
        std::optional<FastPathCost> Cost = Call ? fastPathCost(*Call) : std::nullopt;
        double Here = Cost ? Estimate.of(*I.getParent()) : 0;
        if (Here > AccessorHeat && (retainsOrReleases(*Call) || !Counting) &&
            Here >= ColdShare * Estimate.of(F->getEntryBlock()))
          Candidates.push_back(
              {Call, worth(Here, Cost->Gain, Cost->Growth), Cost->Growth, Candidates.size()});
      }
    }
    sort(Candidates, [](const Candidate &A, const Candidate &B) {
      return std::tie(B.Worth, A.Order) < std::tie(A.Worth, B.Order);
    });

    SmallSetVector<Function *, 16> Changed;
    FastPaths Paths(M);
    for (const auto &[Call, Worth, Growth, Order] : Candidates) {
      StringRef Name = runtimeFunctionOf(*Call);
      if (retainsOrReleases(*Call) != Counting) {
        Room.spend(Growth / 2); // About half will be removed.
      } else if (Room.spendIn(*Call->getFunction(), Growth)) {
        remarkDone(*Call, "FastPathInlined", "inlined the fast path of " + Name);
        Paths.replace(*Call, fastPathFor(*Call));
        Changed.insert(Call->getFunction());
      } else {
        if (releasesOldValue(*Call))
          Paths.replace(*Call, "release_unless_nil");
        remarkMissed(*Call, "FastPathNotInlined", "left the call to " + Name + ": " + OverBudget);
      }
    }
    Paths.finish();
    for (Function *F : Changed)
      tidy(*F);
    Expanded.insert(Changed.begin(), Changed.end());
  }

  static bool retainsOrReleases(const CallBase &Call) {
    StringRef Name = runtimeFunctionOf(Call);
    return Name == "objc_retain" || Name == "objc_release";
  }

  Module &M;
  FunctionAnalysisManager &Analyses;
  Budget &Room;
  MethodTable Methods;
  SmallVector<Function *> Functions;
  SmallSetVector<Function *, 16> Expanded;
  SmallPtrSet<const Function *, 16> Open; ///< Methods that can take requests.
  DenseMap<const Function *, MethodNote> Notes;
};

} // namespace

void expandFastPaths(Module &M, FunctionAnalysisManager &Analyses, Budget &Room) {
  FastPathExpander(M, Analyses, Room).run();
}

} // namespace objcfast
