// Turns the abstract operations into code, and spends what is left of the budget on inlining the
// hottest of them. The others call the image's own copy of their fast path.
//
//   %ok = guard %p, {width}        %code = load (load %p).site_code
//                           =>     %ok = (load @site.rejected & %code) == 0
//   retain %p                      call preserve_most @objcfast.retain.1a2b(%p)
#include "Lower/Guards.h"
#include "Lower/MethodNotes.h"
#include "Lower/Sends.h"
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Heat.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned MostUsesToInspect = 64;
/// Of counting a guard's misses in line.
constexpr SendCost MissCost{8, 24};

/// Whether the object is neither nil nor tagged: it is a class or new, or has passed a test or had
/// an ivar read or written on every path to here.
bool isKnownPointer(Value *Object, const Instruction &At, const DominatorTree &Dominators) {
  if (referencedClass(Object) || opOf(*Object) == Op::Create)
    return true;
  if (isa<Constant>(Object))
    return false;
  auto IsAccessedBefore = [&](const Value *Address) {
    return any_of(Address->users(), [&](const User *Access) {
      return getLoadStorePointerOperand(Access) == Address && Dominators.dominates(Access, &At);
    });
  };
  unsigned Seen = 0;
  for (const User *Each : Object->users()) {
    if (++Seen > MostUsesToInspect)
      break;
    if (const auto *Ivar = dyn_cast<GetElementPtrInst>(Each); Ivar && IsAccessedBefore(Ivar))
      return true;
    if (!is_contained({Op::Guard, Op::HasRootMethods}, opOf(*Each)))
      continue;
    const BasicBlock *Held = blockGuardedBy(*cast<CallBase>(Each));
    if (Held && Dominators.dominates(Held, At.getParent()))
      return true;
  }
  return false;
}

/// The inlined code would only add its tests to those of the call.
bool isProbablyLastRelease(const CallBase &Call) {
  return opOf(Call) == Op::Release && isAllocation(*Call.getArgOperand(0));
}

/// A call that lowering deals with.
struct Item {
  CallBase *Call;
  double Worth = 0; ///< Of inlining it; 0 if that is out of the question.
  int Growth = 0;
  bool IsToPointer = false, IsInline = false;
};

class Lowering {
public:
  Lowering(Module &M, FunctionAnalysisManager &Analyses)
      : M(M), Analyses(Analyses), Methods(M), Emitted(M), Paths(M), Sends(Paths, Emitted),
        Guards(Paths, Emitted) {}

  void run() {
    lowerMethods();
    collect();
    choose();
    for (const Item &Each : Items)
      lower(Each);
  }

private:
  void lowerMethods() {
    SmallVector<MethodNote> Notes;
    for (const Method &Each : Methods.all())
      if (mayOptimize(*Each.Body) && Methods.withBody(*Each.Body) == &Each)
        Notes.push_back({&Each, recordedAccessor(*Each.Body), std::nullopt});
    for (MethodNote &Each : Notes) {
      Each.Entry = lowerConventions(*Each.Of->Body, Each.Of);
      Analyses.invalidate(*Each.Of->Body, PreservedAnalyses::none());
    }
    // An instrumented or cloned method may no longer be in any list.
    for (Function &F : M) {
      if (F.hasFnAttribute(attribute::AutoreleasesResult)) {
        lowerConventions(F, nullptr);
        Analyses.invalidate(F, PreservedAnalyses::none());
      }
    }
    emitMethodNotes(M, Notes);
  }

  void collect() {
    const Heat Estimate(M, Methods, Analyses);
    for (Function &F : M) {
      bool MayChange = mayOptimize(F) && !F.isPresplitCoroutine();
      for (Instruction &I : instructions(F)) {
        std::optional<Send> Sent = Send::match(I);
        const Operation *Called = operationOf(I);
        if (!(Called && isAbstract(*Called)) && !(MayChange && (Sent || Called)))
          continue;
        Item &Added = Items.emplace_back(Item{cast<CallBase>(&I)});
        if (MayChange &&
            (Sent || is_contained({Op::Guard, Op::Query, Op::HasRootMethods}, Called->Kind)))
          Added.IsToPointer = isKnownPointer(Sent ? Sent->receiver() : I.getOperand(0), I,
                                             Analyses.getResult<DominatorTreeAnalysis>(F));
        if (opOf(I) == Op::Guard)
          Guards.note(*Added.Call);
        if (MayChange && !F.hasFnAttribute(attribute::IsAccessor) &&
            !Added.Call->hasFnAttr(Attribute::Cold))
          weigh(Added, Estimate);
      }
    }
  }

  /// In a loop, the way out of a failed guard is worth a little too: the guess may always be wrong.
  void weigh(Item &Each, const Heat &Estimate) {
    CallBase &Call = *Each.Call;
    const BasicBlock &Block = *Call.getParent();
    std::optional<Send> Sent = Send::match(Call);
    bool IsInLoop = Analyses.getResult<LoopAnalysis>(*Call.getFunction()).getLoopFor(&Block);
    double Here = Estimate.of(Block);
    SendCost Cost =
        Sent ? costOf(*Sent) : SendCost{operationOf(Call)->Gain, operationOf(Call)->Growth};
    if (opOf(Call) == Op::Guard && Guards.isOneOfSeveral(Call))
      return;
    if (opOf(Call) == Op::Guard && IsInLoop) {
      Cost = MissCost;
      Here /= HitsForEachExit;
    } else if ((Estimate.isCold(Block) && !(Sent && IsInLoop)) || isProbablyLastRelease(Call)) {
      return;
    }
    Each.Worth = worth(Here, Cost.Gain, Cost.Growth);
    Each.Growth = Cost.Growth;
  }

  void choose() {
    SmallVector<Item *> ByWorth;
    for (Item &Each : Items)
      if (Each.Worth > 0)
        ByWorth.push_back(&Each);
    sort(ByWorth, [](const Item *A, const Item *B) {
      return std::tie(B->Worth, A) < std::tie(A->Worth, B);
    });
    Budget Room(M, 1);
    for (Item *Each : ByWorth) {
      CallBase &Call = *Each->Call;
      std::optional<Send> Sent = Send::match(Call);
      std::string What = Sent || opOf(Call) == Op::Query
                             ? ("the lookup of '" +
                                (Sent ? Sent->name() : selectorName(Call.getArgOperand(1))) + "'")
                                   .str()
                             : ("the fast path of " + operationOf(Call)->FastPath).str();
      Each->IsInline = Room.spend(*Call.getFunction(), Each->Growth);
      if (opOf(Call) == Op::Guard)
        continue;
      if (Each->IsInline)
        remarkDone(Call, "FastPathInlined", "inlined " + What);
      else
        remarkMissed(Call, "FastPathNotInlined", "did not inline " + What + ": " + OverBudget);
    }
  }

  void lower(const Item &Each) {
    CallBase &Call = *Each.Call;
    Call.getFunction()->addFnAttr(attribute::NeedsCleanup);
    if (std::optional<Send> Sent = Send::match(Call))
      return Sends.lower(*Sent, {Each.IsInline, Each.IsToPointer});
    const Operation &Called = *operationOf(Call);
    if (Called.Kind == Op::Retain) {
      IRBuilder<> Builder(&Call);
      CallInst *Made = Builder.CreateCall(Paths.get(Called.FastPath), Call.getArgOperand(0));
      Made->setDoesNotThrow();
      Paths.redirect(*Made, Each.IsInline ? "retain_in_line" : "retain", Each.IsInline);
      Call.eraseFromParent();
    } else if (Called.FastPath == "release" && Each.IsInline) {
      Paths.redirect(Call, "release_in_line", /*Inlines=*/true);
    } else if (Called.Kind == Op::HasRootMethods && Each.IsToPointer) {
      Paths.redirect(Call, "pointer_has_root_methods", /*Inlines=*/true);
    } else if (Called.FastPath.empty()) {
      if (isAbstract(Called))
        lowerWithoutFastPath(Each);
    } else if (Each.IsInline || (isAbstract(Called) && !Called.HasCopy)) {
      Paths.redirect(Call, Called.FastPath, /*Inlines=*/true);
    } else if (releasesOldValue(Call) && Each.Worth > 0) {
      Paths.redirect(Call, "release_unless_nil", /*Inlines=*/true);
    } else if (Called.HasCopy && (Each.Worth > 0 || isAbstract(Called))) {
      Paths.redirect(Call, Called.FastPath, /*Inlines=*/false);
    }
  }

  void lowerWithoutFastPath(const Item &Each) {
    CallBase &Call = *Each.Call;
    if (opOf(Call) == Op::Guard)
      return Guards.lower(Call, {Each.IsInline, Each.IsToPointer});
    if (opOf(Call) == Op::Query)
      return Sends.lowerQuery(Call, {Each.IsInline, Each.IsToPointer});
    IRBuilder<> Builder(&Call);
    if (opOf(Call) == Op::IvarOffset) {
      Call.replaceAllUsesWith(Builder.CreateZExt(
          Builder.CreateLoad(Builder.getInt32Ty(), Call.getArgOperand(0)), Call.getType()));
    } else if (opOf(Call) == Op::Poll) {
      Builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    } else {
      assert(Call.use_empty() && "only what tells other passes something is left");
    }
    Call.eraseFromParent();
  }

  Module &M;
  FunctionAnalysisManager &Analyses;
  MethodTable Methods;
  Sites Emitted;
  FastPaths Paths;
  SendLowering Sends;
  GuardLowering Guards;
  SmallVector<Item> Items;
};

} // namespace

PreservedAnalyses LowerPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  Lowering(M, functionAnalyses(M, Analyses)).run();
  removeUnusedOperations(M);
  bindRuntimeEagerly(M);
  Budget::remove(M);
  if (NamedMDNode *Mark = M.getNamedMetadata(AwaitsLowering))
    M.eraseNamedMetadata(Mark);
  return PreservedAnalyses::none();
}

} // namespace objcfast
