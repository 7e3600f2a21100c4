#include "Inline/GuardedInlining.h"

#include "Inline/Heat.h"
#include "Inline/Remarks.h"
#include "Inline/Requests.h"
#include "Inline/SendGuard.h"
#include "OptOut.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <queue>

using namespace llvm;

namespace objcfast {
namespace {

constexpr int LargestInlinedMethod = 400, CallGain = 15, RetainedReturnGain = 6;
constexpr uint64_t LargestInlinedFrame = 256;

/// Something that would make one call faster.
struct Opportunity {
  enum Kind { GuardSend, InlineMethod, FastPathLater } What;
  CallBase *Call;
  double Heat, Worth;
  size_t Order; ///< Breaks ties, so that the output is reproducible.

  bool operator<(const Opportunity &Other) const {
    return Worth != Other.Worth ? Worth < Other.Worth : Order > Other.Order;
  }
};

std::string describe(const Method &Each) {
  return (Twine(Each.Owner.IsMeta ? "+[" : "-[") + Each.Owner.Name + " " +
          selectorName(Each.Selector) + "]")
      .str();
}

/// Why the callee must keep a frame of its own; empty if it need not.
StringRef obstacleToInlining(const Function &Caller, Function &Callee) {
  if (&Caller == &Callee)
    return "it is recursive";
  if (!mayOptimize(Callee) || Callee.hasFnAttribute(Attribute::NoInline) ||
      !AttributeFuncs::areInlineCompatible(Caller, Callee) ||
      Caller.getFnAttribute("target-features") != Callee.getFnAttribute("target-features"))
    return "its attributes forbid it";
  if (estimateSize(Callee) > LargestInlinedMethod)
    return "it is too large";
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Callee, BackEdges);
  if (!BackEdges.empty())
    return "it has a loop, beside which the call costs little";
  uint64_t FrameSize = 0;
  for (const Instruction &I : instructions(Callee)) {
    const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
    if (Intrinsic && (Intrinsic->getIntrinsicID() == Intrinsic::returnaddress ||
                      Intrinsic->getIntrinsicID() == Intrinsic::frameaddress))
      return "it looks at its own frame";
    if (const auto *Local = dyn_cast<AllocaInst>(&I)) {
      std::optional<TypeSize> Size = Local->getAllocationSize(Callee.getParent()->getDataLayout());
      if (!Size || (FrameSize += Size->getKnownMinValue()) > LargestInlinedFrame)
        return "its frame is too large";
    }
  }
  InlineResult Viable = isInlineViable(Callee);
  return Viable.isSuccess() ? "" : Viable.getFailureReason();
}

/// [[X alloc] init] as two steps, if this module has X's -init, so that the second can be guarded.
void exposeInitializer(CallBase &Call, const MethodTable &Methods) {
  std::optional<ReceiverClass> Made = classOfReceiver(&Call, Methods);
  const Method *Init = Made ? Methods.resolve(Made->Class, "init") : nullptr;
  if (!Init || !isa<CallInst>(Call) || Call.hasOperandBundles() || Call.isMustTailCall())
    return;
  Module &M = *Call.getModule();
  IRBuilder<> Builder(&Call);
  Type *Pointer = Builder.getPtrTy();
  CallInst *Object = Builder.CreateCall(M.getOrInsertFunction("objc_alloc", Call.getFunctionType()),
                                        Call.getArgOperand(0));
  CallInst *Sent = Builder.CreateCall(
      M.getOrInsertFunction("objc_msgSend", FunctionType::get(Pointer, {Pointer, Pointer}, false)),
      {Object, Init->Selector});
  Object->copyMetadata(Call);
  Sent->copyMetadata(Call);
  Call.replaceAllUsesWith(Sent);
  Call.eraseFromParent();
}

/// An atomic getter's call as a retaining load and an autorelease, which a caller can then cancel.
void exposeAtomicLoad(CallBase &Call) {
  auto *IsAtomic = Call.arg_size() == 4 ? dyn_cast<ConstantInt>(Call.getArgOperand(3)) : nullptr;
  if (!IsAtomic || IsAtomic->isZero() || !isa<CallInst>(Call) || Call.hasOperandBundles() ||
      Call.isMustTailCall() || !Call.getType()->isPointerTy() ||
      !Call.getArgOperand(0)->getType()->isPointerTy() ||
      !Call.getArgOperand(2)->getType()->isIntegerTy())
    return;
  IRBuilder<> Builder(&Call);
  Value *Ivar =
      Builder.CreateGEP(Builder.getInt8Ty(), Call.getArgOperand(0), Call.getArgOperand(2));
  Value *Retained =
      Builder.CreateCall(Call.getModule()->getOrInsertFunction(ENTRY_NAME(load_atomic),
                                                               Call.getType(), Ivar->getType()),
                         Ivar);
  CallInst *Result = Builder.CreateIntrinsic(Intrinsic::objc_autoreleaseReturnValue,
                                             ArrayRef<Type *>(), {Retained});
  Result->setTailCall();
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

/// A send's receiver and arguments outlive it, even where the method's last use of them is earlier:
/// it may have read a file descriptor that -dealloc closes. So each gets a use after the call.
void keepOperandsAlive(CallBase &Call) {
  if (!Call.getModule()->getFunction("llvm.objc.release"))
    return;
  SmallVector<Value *> Objects;
  for (Value *Passed : Call.args())
    if (Passed->getType()->isPointerTy() && !isa<Constant, AllocaInst, GetElementPtrInst>(Passed))
      Objects.push_back(Passed);
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  IRBuilder<> Builder(Invoke ? &Invoke->getNormalDest()->front() : Call.getNextNode());
  CallInst *Use =
      Builder.CreateIntrinsic(Intrinsic::objc_clang_arc_use, ArrayRef<Type *>(), Objects);
  Use->setOnlyAccessesInaccessibleMemory();
  Use->setDoesNotThrow();
}

class GuardedInliner {
public:
  GuardedInliner(Module &M, const SourceFacts &Facts, Budget &Room)
      : M(M), Facts(Facts), Room(Room), Methods(M), Paths(M), Guards(M, Paths) {}

  void run(FunctionAnalysisManager &Analyses) {
    forEachCall([&](CallBase &Call) {
      if (runtimeFunctionOf(Call) == "objc_alloc_init")
        exposeInitializer(Call, Methods);
      else if (runtimeFunctionOf(Call) == "objc_getProperty" &&
               Methods.withBody(*Call.getFunction()))
        exposeAtomicLoad(Call);
      else if (reportsFailure(Call))
        Call.addFnAttr(Attribute::Cold);
    });
    Room.open(M);
    Heat Estimate(M, Methods, Analyses);
    forEachCall([&](CallBase &Call) { consider(Call, Estimate.of(*Call.getParent()), Analyses); });

    int Reserved = 0;
    while (!Queue.empty()) {
      Opportunity Best = Queue.top();
      Queue.pop();
      if (Best.What == Opportunity::GuardSend)
        guard(Best);
      else if (Best.What == Opportunity::InlineMethod)
        choose(*Best.Call);
      else if (int Bytes = fastPathCost(*Best.Call)->Growth * 2 / 3; Room.spend(Bytes))
        Reserved += Bytes; // The rest is optimised away before the second pass.
    }
    // Every guard is in place before any method is copied, so that the copies have them too.
    Paths.finish();
    Room.spend(-Reserved);
    for (Function *Caller : Callers)
      inlineInto(*Caller);
    Room.close(M);
  }

private:
  template <typename Visitor> void forEachCall(Visitor Visit) {
    for (Function &F : M)
      if (mayOptimize(F))
        for (Instruction &I : make_early_inc_range(instructions(F)))
          if (auto *Call = dyn_cast<CallBase>(&I))
            Visit(*Call);
  }

  void offer(Opportunity::Kind What, CallBase &Call, double Heat, int Gain, int Growth) {
    Queue.push({What, &Call, Heat, worth(Heat, Gain, Growth), NextOrder++});
  }

  void consider(CallBase &Call, double Heat, FunctionAnalysisManager &Analyses) {
    if (Call.hasFnAttr(Attribute::Cold))
      return;
    if (std::optional<Send> Sent = Send::match(Call)) {
      // Planned now, while each receiver still shows where it came from.
      SendPlan Plan = planSend(*Sent, Methods, Facts,
                               Analyses.getResult<DominatorTreeAnalysis>(*Call.getFunction()));
      Plans.try_emplace(&Call, *Sent, Plan);
      offer(Opportunity::GuardSend, Call, Heat, Plan.Gain, Plan.Growth);
    } else if (std::optional<FastPathCost> Cost = fastPathCost(Call); Cost && Heat > AccessorHeat) {
      offer(Opportunity::FastPathLater, Call, Heat, Cost->Gain, Cost->Growth);
    }
  }

  static int inliningGrowth(const CallBase &Call) {
    return estimateSize(*Call.getCalledFunction()) - estimateSize(Call);
  }

  void guard(const Opportunity &Best) {
    auto [Sent, Plan] = Plans.at(Best.Call);
    if (!Room.spendIn(*Sent.Call->getFunction(), Plan.Growth)) {
      remarkMissed(*Sent.Call, "SendNotGuarded",
                   "left the send of '" + Sent.name() + "' as it is: " + OverBudget);
      return;
    }
    remarkDone(*Sent.Call, "SendGuarded", "the send of '" + Sent.name() + "' " + outcome(Plan));
    for (CallBase *Call : Guards.apply(Sent, Plan))
      offer(Opportunity::InlineMethod, *Call, Best.Heat / static_cast<double>(Plan.Cases.size()),
            CallGain + (hasAttachedRetain(*Call) ? RetainedReturnGain : 0), inliningGrowth(*Call));
  }

  void choose(CallBase &Call) {
    StringRef Obstacle = obstacleToInlining(*Call.getFunction(), *Call.getCalledFunction());
    if (!Obstacle.empty() || !Room.spend(Charged[&Call] = inliningGrowth(Call))) {
      keepCall(Call, Obstacle.empty() ? OverBudget : Obstacle);
      return;
    }
    Chosen[Call.getFunction()].push_back(&Call);
    Callers.push_back(Call.getFunction());
  }

  static StringRef outcome(const SendPlan &Plan) {
    if (Plan.Cases.empty())
      return "probes the method cache in line";
    switch (Plan.Cases.front().Kind) {
    case SITE_KNOWN_METHOD:
      return "calls this file's method directly, behind a guard";
    case SITE_ANY_METHOD:
    case SITE_RETAINING_METHOD:
      return "calls the method that it last reached, behind a guard";
    case SITE_DEFAULT_INIT:
      return "is skipped while it reaches the root class's -init";
    default:
      return "uses the ivar directly while it reaches a plain accessor";
    }
  }

  void keepCall(CallBase &Call, StringRef Reason) {
    remarkMissed(Call, "MethodNotInlined",
                 "did not inline " + describe(*Methods.withBody(*Call.getCalledFunction())) + ": " +
                     Reason);
    // LLVM's inliner knows nothing of the budget, or of what fast paths will be added.
    Call.setIsNoInline();
  }

  /// Finishes callees first, so that one copy brings along what was inlined into it.
  void inlineInto(Function &Caller) {
    auto Found = Chosen.find(&Caller);
    if (Found == Chosen.end())
      return;
    SmallVector<CallBase *> Calls = std::move(Found->second);
    Chosen.erase(Found);
    Unfinished.insert(&Caller);
    for (CallBase *Call : Calls) {
      Function &Callee = *Call->getCalledFunction();
      if (Unfinished.size() < DeepestNesting)
        inlineInto(Callee);
      Room.spend(-Charged.lookup(Call));
      StringRef Obstacle = Unfinished.contains(&Callee) || Chosen.contains(&Callee)
                               ? "it is recursive"
                               : obstacleToInlining(Caller, Callee);
      if (Obstacle.empty() && !Room.spend(inliningGrowth(*Call)))
        Obstacle = OverBudget;
      if (!Obstacle.empty()) {
        keepCall(*Call, Obstacle);
        continue;
      }
      remarkDone(*Call, "MethodInlined", "inlined " + describe(*Methods.withBody(Callee)));
      keepOperandsAlive(*Call);
      prepareReturnsForInlining(Callee);
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info, /*MergeAttributes=*/true);
    }
    Unfinished.erase(&Caller);
  }

  static constexpr size_t DeepestNesting = 64;

  Module &M;
  const SourceFacts &Facts;
  Budget &Room;
  MethodTable Methods;
  FastPaths Paths;
  SendGuard Guards;
  std::priority_queue<Opportunity> Queue;
  size_t NextOrder = 0;
  DenseMap<const CallBase *, std::pair<Send, SendPlan>> Plans;
  DenseMap<const CallBase *, int> Charged;
  DenseMap<const Function *, SmallVector<CallBase *>> Chosen;
  SmallVector<Function *> Callers;
  SmallPtrSet<const Function *, 8> Unfinished;
};

} // namespace

void inlineGuardedSends(Module &M, FunctionAnalysisManager &Analyses, const SourceFacts &Facts,
                        Budget &Room) {
  GuardedInliner(M, Facts, Room).run(Analyses);
}

} // namespace objcfast
