// Puts what each hot send is likely to do behind a guard, hottest first, while the budget lasts.
//
//                                                      %ok = guard %p, {width}
//                                                      br %ok, %fast, %exit
//   %w = call @objc_msgSend(%p, width)      =>   fast: %a = load ...
//                                                exit: %b = call @objc_msgSend(%p, width)
//                                                sent: %w = phi %a, %b
#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"
#include "Speculate/Alternatives.h"
#include "Speculate/Captures.h"
#include "Speculate/Diamond.h"
#include "Speculate/Planner.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"

#include <queue>

#define DEBUG_TYPE "objcfast-speculate"
STATISTIC(NumGuarded, "Calls put behind a guard");
#undef DEBUG_TYPE

using namespace llvm;

namespace objcfast {
namespace {

/// The rest of the budget goes to the fast paths that lowering inlines.
constexpr double ShareOfBudget = 0.8;
constexpr unsigned LongestChain = 32;

struct Rank {
  CallBase *Call;
  double Worth;
  size_t Order; ///< Breaks ties, so that the output is reproducible.

  bool operator<(const Rank &Other) const {
    return Worth != Other.Worth ? Worth < Other.Worth : Order > Other.Order;
  }
};

/// Whether the object has only just been allocated, so that its ivars are probably nil.
bool isProbablyNew(Value *Object, const MethodTable &Methods) {
  if (opOf(*fastSourceOf(Object)) == Op::Create)
    return true;
  Object = Diamond::originalOf(Object);
  if (std::optional<Send> Sent = Send::match(*Object))
    return Sent->name().starts_with("init");
  if (const auto *Parameter = dyn_cast<Argument>(Object)) {
    const Method *Within = Methods.withBody(*Parameter->getParent());
    return Within && Parameter == selfOf(*Within->Body) &&
           selectorName(Within->Selector).starts_with("init");
  }
  return isAllocation(*Object);
}

class Speculator {
public:
  Speculator(Module &M, FunctionAnalysisManager &Analyses)
      : Methods(M), Estimate(M, Methods, Analyses), Room(M, ShareOfBudget) {
    for (Function &F : M)
      if (mayRestructure(F))
        Functions.push_back(&F);
    Plans.emplace(M, Methods, Estimate);
  }

  void run() {
    for (Function *F : Functions)
      for (Instruction &I : instructions(*F))
        if (isa<CallBase>(I) && !Estimate.isCold(*I.getParent()))
          offer({cast<CallBase>(&I), Estimate.of(*I.getParent()), {F}});
    while (!Queue.empty()) {
      CallBase *Best = Queue.top().Call;
      Queue.pop();
      takeWithSources(*Best);
      // A costly method brings many more sends, which must not crowd out the ones that are there.
      while (Queue.empty() && !Postponed.empty()) {
        const Opportunity Next = std::move(Postponed.front());
        Postponed.pop_front();
        take(Next, /*MayPostpone=*/false);
      }
    }
    for (Function *F : Functions) {
      if (!F->hasFnAttribute(attribute::HasGuards))
        continue;
      dropNeedlessCounting(*F);
      for (Instruction &I : F->front())
        if (isa<AllocaInst>(I) && bodyOfLiteral(I))
          copyLiteralAtExits(cast<AllocaInst>(I));
    }
  }

private:
  void offer(const Opportunity &Found) {
    if (Found.Call->hasFnAttr(Attribute::Cold))
      return;
    if (std::optional<Plan> First = Plans->plan(Found, /*IsFirst=*/true)) {
      Open[Found.Call] = Found;
      Queue.push({Found.Call, worth(Found.Heat, First->Gain, First->Growth), NextOrder++});
    }
  }

  /// What makes the receiver or an argument goes first, since it tells that object's class.
  void takeWithSources(CallBase &Call, unsigned Depth = 0) {
    auto Entry = Open.find(&Call);
    if (Entry == Open.end())
      return;
    const Opportunity Taken = std::move(Entry->second);
    Open.erase(Entry);
    for (Use &Argument : Call.args())
      while (CallBase *Source = Depth < LongestChain ? openSourceOf(Argument, Taken.Heat) : nullptr)
        takeWithSources(*Source, Depth + 1);
    take(Taken, /*MayPostpone=*/true);
  }

  CallBase *openSourceOf(Value *Object, double Heat) const {
    if (!Object->getType()->isPointerTy())
      return nullptr;
    Value *Source = fastSourceOf(Object);
    auto Entry = Open.find(dyn_cast<CallBase>(Source));
    return Entry != Open.end() && Entry->second.Heat >= Heat / 2 ? Entry->second.Call : nullptr;
  }

  /// It is planned again, since what has been inlined meanwhile tells more and makes it cheaper.
  void take(const Opportunity &Best, bool MayPostpone) {
    CallBase &Call = *Best.Call;
    Function &F = *Call.getFunction();
    std::optional<Plan> Found = Plans->plan(Best, /*IsFirst=*/false);
    if (!Found)
      return;
    if (Found->Brings && MayPostpone)
      return Postponed.push_back(Best);
    if (Found->Brings && !Room.has(Found->Brings))
      Found = Plans->planQuery(*Send::match(Call), Best);
    if (!Found || !Room.spend(F, Found->Growth)) {
      if (isAllocation(Call))
        remarkAllocationKept(Call, referencedClass(receiverOf(Call)).value_or(""), OverBudget);
      return remarkMissed(Call, "NotGuarded", "no guard for " + nameOf(Call) + ": " + OverBudget);
    }
    remarkDone(Call, "Guarded", Found->Remark);
    ++NumGuarded;
    F.addFnAttr(attribute::HasGuards);
    Plans->noteGuarded(Call);
    SmallVector<Opportunity> Added;
    Found->Apply(Added);
    for (const Opportunity &Each : Added)
      offer(Each);
  }

  /// A block literal is not counted. And a release may run any code, so that of what a new object's
  /// ivar held before would end the region in the middle of setting the object up.
  void dropNeedlessCounting(Function &F) {
    for (CallBase *Counting : callsTo(F, {Op::Retain, Op::Release})) {
      Value *Object = Counting->getArgOperand(0);
      auto *Ivar = releasesOldValue(*Counting)
                       ? dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(Object))
                       : nullptr;
      if (bodyOfLiteral(*Object))
        eraseCall(*Counting);
      else if (Ivar && isProbablyNew(Ivar->getPointerOperand(), Methods) && Room.spend(F, 0))
        assumeNil(*Counting);
    }
  }

  MethodTable Methods;
  Heat Estimate;
  Budget Room;
  std::optional<Planner> Plans;
  SmallVector<Function *> Functions;
  DenseMap<const CallBase *, Opportunity> Open;
  std::priority_queue<Rank> Queue;
  std::deque<Opportunity> Postponed;
  size_t NextOrder = 0;
};

} // namespace

PreservedAnalyses SpeculatePass::run(Module &M, ModuleAnalysisManager &Analyses) {
  Speculator(M, functionAnalyses(M, Analyses)).run();
  return PreservedAnalyses::none();
}

} // namespace objcfast
