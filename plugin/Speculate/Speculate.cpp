// Puts what each hot send is likely to do behind a guard, hottest first, while the budget lasts.
//
//                                                      %ok = guard %p, {width}
//                                                      br %ok, %fast, %exit
//   %w = call @objc_msgSend(%p, width)      =>   fast: %a = load ...
//                                                exit: %b = call @objc_msgSend(%p, width)
//                                                sent: %w = phi %a, %b
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"
#include "Speculate/Alternatives.h"
#include "Speculate/Diamond.h"
#include "Speculate/MethodCopies.h"
#include "abi/slots.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

#include <queue>

#define DEBUG_TYPE "objcfast-speculate"
STATISTIC(NumGuarded, "Calls put behind a guard");

using namespace llvm;

namespace objcfast {
namespace {

/// The rest of the budget goes to the fast paths that lowering inlines.
constexpr double ShareOfBudget = 0.8;
constexpr unsigned DeepestInlining = 8, LongestChain = 32;
/// The other receivers pay for failed guards, and go on in the generic copy.
constexpr double LeastInlinedShare = 0.6;

// Estimates in tenths of a nanosecond.
constexpr int SendGain = 25, CountingGain = 25, AllocationGain = 25, TypeTestGain = 15,
              QueryGain = 15;
// Estimates in bytes. Most guards after the first on a receiver are merged into it.
constexpr int FirstGuardGrowth = 70, FurtherGuardGrowth = 16, AccessGrowth = 12,
              OtherGuessGrowth = 40, AllocationGrowth = 50, QueryGrowth = 50;

struct Opportunity {
  CallBase *Call;
  double Heat;
  SmallVector<const Function *, 2> Within; ///< The methods that it was inlined from.
};

struct Rank {
  CallBase *Call;
  double Worth;
  size_t Order; ///< Breaks ties, so that the output is reproducible.

  bool operator<(const Rank &Other) const {
    return Worth != Other.Worth ? Worth < Other.Worth : Order > Other.Order;
  }
};

struct Plan {
  int Gain, Growth;
  std::string Remark;
  std::function<void(const Opportunity &)> Apply;
};

std::string describe(const Method &Each) {
  return (Twine(Each.Owner.IsMeta ? "+[" : "-[") + Each.Owner.Name + " " +
          selectorName(Each.Selector) + "]")
      .str();
}

/// Whether the object has only just been allocated, so that its ivars are probably nil.
bool isProbablyNew(Value *Object, const MethodTable &Methods) {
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

/// Whether the function retains the object only to be sure of it, and lets go of it again.
bool isRetainedForAWhile(Value *Object) {
  std::optional<Send> Source = Send::match(*Diamond::originalOf(Object));
  auto Has = [&](Op Kind) {
    return any_of(Object->users(), [=](const User *Each) { return opOf(*Each) == Kind; });
  };
  return !isa<Constant>(Object) && Has(Op::Release) &&
         (Has(Op::Retain) || isa<PHINode>(Object) || (Source && Source->retainsResult()));
}

bool isMembershipTest(const Send &Sent) {
  return Sent.name() == "isMemberOfClass:" && !Sent.SuperClass && Sent.argumentCount() == 1 &&
         Sent.Call->getType()->isIntegerTy() &&
         Sent.Call->getArgOperand(2)->getType()->isPointerTy() && !Sent.Call->isByValArgument(2);
}

class Speculator {
public:
  Speculator(Module &M, FunctionAnalysisManager &Analyses)
      : M(M), Methods(M), Estimate(M, Methods, Analyses), Room(M, ShareOfBudget) {
    for (Function &F : M)
      if (mayRestructure(F))
        Functions.push_back(&F);
    Copies.emplace(Methods, Estimate);
  }

  void run() {
    for (Function *F : Functions)
      for (Instruction &I : instructions(*F))
        if (!Estimate.isCold(*I.getParent()))
          offer(I, Estimate.of(*I.getParent()), {F});
    while (!Queue.empty()) {
      CallBase *Best = Queue.top().Call;
      Queue.pop();
      takeWithSources(*Best);
    }
    for (Function *F : Functions)
      if (F->hasFnAttribute(attribute::HasGuards))
        assumeNewIvarsAreNil(*F);
  }

private:
  void offer(Instruction &I, double Heat, ArrayRef<const Function *> Within) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->hasFnAttr(Attribute::Cold) || !receiverOf(I))
      return;
    if (std::optional<Plan> Found = plan(*Call, Within, /*Explains=*/true)) {
      Open[Call] = {Call, Heat, {Within.begin(), Within.end()}};
      Queue.push({Call, worth(Heat, Found->Gain, Found->Growth), NextOrder++});
    }
  }

  /// What makes the receiver goes first, since it tells the receiver's class.
  void takeWithSources(CallBase &Call, unsigned Depth = 0) {
    auto Entry = Open.find(&Call);
    if (Entry == Open.end())
      return;
    const Opportunity Taken = std::move(Entry->second);
    Open.erase(Entry);
    while (CallBase *Source =
               Depth < LongestChain ? openSourceOf(receiverOf(Call), Taken.Heat) : nullptr)
      takeWithSources(*Source, Depth + 1);
    take(Taken);
  }

  CallBase *openSourceOf(Value *Object, double Heat) const {
    Value *Source = fastSourceOf(Object);
    auto Entry = Open.find(dyn_cast<CallBase>(Source));
    return Entry != Open.end() && Entry->second.Heat >= Heat / 2 ? Entry->second.Call : nullptr;
  }

  /// It is planned again, since the guards that have been placed meanwhile make it cheaper.
  void take(const Opportunity &Best) {
    CallBase &Call = *Best.Call;
    Function &F = *Call.getFunction();
    std::optional<Plan> Found = plan(Call, Best.Within, /*Explains=*/false);
    if (!Found)
      return;
    if (!Room.spend(F, Found->Growth))
      return remarkMissed(Call, "NotGuarded", "no guard for " + nameOf(Call) + ": " + OverBudget);
    remarkDone(Call, "Guarded", Found->Remark);
    ++NumGuarded;
    F.addFnAttr(attribute::HasGuards);
    Guarded.insert({&F, Diamond::originalOf(receiverOf(Call))});
    Found->Apply(Best);
  }

  static std::string nameOf(CallBase &Call) {
    std::optional<Send> Sent = Send::match(Call);
    return Sent ? ("the send of '" + Sent->name() + "'").str() : externalCallee(Call).str();
  }

  int guardGrowth(CallBase &Call, ArrayRef<const Function *> Within) const {
    bool IsFurther = Within.size() > 1 ||
                     Guarded.contains({Call.getFunction(), Diamond::originalOf(receiverOf(Call))});
    return IsFurther ? FurtherGuardGrowth : FirstGuardGrowth;
  }

  std::optional<Plan> plan(CallBase &Call, ArrayRef<const Function *> Within, bool Explains) {
    int Growth = guardGrowth(Call, Within);
    if (std::optional<Send> Sent = Send::match(Call))
      return planSend(*Sent, Growth, Within, Explains);
    if (Call.hasOperandBundles() && opOf(Call) != Op::Class)
      return std::nullopt;
    if (opOf(Call) != Op::Class && opOf(Call) != Op::IsKindOfClass)
      return planAllocation(Call, Growth, Within, Explains);
    return planTypeTest(Call);
  }

  static std::optional<Plan> planTypeTest(CallBase &Call) {
    // Only counting gains from knowing that a type test runs no code.
    if (Call.hasOperandBundles() || !Call.getFunction()->hasFnAttribute(attribute::UsesARC))
      return std::nullopt;
    return Plan{TypeTestGain, FirstGuardGrowth,
                "inlined " + nameOf(Call) + " while the root class answers",
                [&Call](const Opportunity &) { useRootMethod(Call); }};
  }

  std::optional<Plan> planSend(const Send &Sent, int Growth, ArrayRef<const Function *> Within,
                               bool Explains) {
    if (Sent.SuperClass && !fixedStartOf(Sent.SuperClass))
      return std::nullopt;
    if (isMembershipTest(Sent))
      return planTypeTest(*Sent.Call);
    Guess Target = guessTarget(Sent, Methods);
    int Gain = SendGain + (Sent.retainsResult() ? CountingGain : 0);
    switch (Target.Reaches) {
    case Guess::None:
      return planQuery(Sent, Within);
    case Guess::RootInit:
      return Plan{Gain, Growth, "skipped the root class's -init, behind a guard",
                  [=](const Opportunity &) { skipRootInit(Sent); }};
    case Guess::PlainAccessor:
      return Plan{Gain, Growth + AccessGrowth,
                  nameOf(*Sent.Call) + " uses the ivar directly, behind a guard",
                  [=](const Opportunity &) { accessIvar(Sent, Target, offsetVariable(Sent)); }};
    case Guess::KnownMethods:
      break;
    }
    std::optional<Plan> Inlining = planInlining(Sent, Target.Candidates, Within, Explains);
    if (!Inlining)
      return planQuery(Sent, Within);
    Inlining->Gain = Inlining->Gain * Gain / SendGain;
    Inlining->Growth += Growth;
    return Inlining;
  }

  std::optional<Plan> planInlining(const Send &Sent, ArrayRef<Candidate> Candidates,
                                   ArrayRef<const Function *> Within, bool Explains) {
    SmallVector<Candidate> Chosen;
    SmallVector<std::string> Names;
    double Share = 0;
    int Growth = 0;
    for (const Candidate &Each : Candidates) {
      if (StringRef Obstacle = obstacle(Sent, *Each.Reached, Within); !Obstacle.empty()) {
        if (Explains)
          remarkMissed(*Sent.Call, "NotInlined",
                       "did not inline " + describe(*Each.Reached) + ": " + Obstacle);
        continue;
      }
      Growth += estimateSize(Copies->of(*Each.Reached)) + (Chosen.empty() ? 0 : OtherGuessGrowth);
      Share += Each.Share;
      Chosen.push_back(Each);
      Names.push_back(describe(*Each.Reached));
    }
    if (Share < LeastInlinedShare)
      return std::nullopt;
    return Plan{static_cast<int>(SendGain * Share), Growth,
                "inlined " + join(Names, " and ") + ", behind a guard",
                [=](const Opportunity &Taken) { inlineAndOffer(Sent, Chosen, Taken); }};
  }

  /// A query saves the counting around the send, or lets the sender be a query itself.
  std::optional<Plan> planQuery(const Send &Sent, ArrayRef<const Function *> Within) {
    CallBase &Call = *Sent.Call;
    Function &F = *Call.getFunction();
    // The callee must leave every reference as it was, and so must an object that it returns.
    if (!F.hasFnAttribute(attribute::UsesARC) || foundation::returnsRetained(Sent.name()) ||
        (!Sent.retainsResult() && selectorTypes(Sent.selector()).starts_with("@")) ||
        !isProbablyQuery(Sent, Methods))
      return std::nullopt;
    bool Recurs = any_of(Within, [&](const Function *Outer) {
      const Method *Sender = Methods.withBody(*Outer);
      return Sender && selectorName(Sender->Selector) == Sent.name();
    });
    int Pairs = Sent.retainsResult() + static_cast<int>(count_if(Call.args(), isRetainedForAWhile));
    bool MayBeQuery = F.hasFnAttribute(attribute::TakesRequests) && !F.getReturnType()->isVoidTy();
    if (Recurs || (!Pairs && !MayBeQuery))
      return std::nullopt;
    return Plan{QueryGain * (1 + Pairs), QueryGrowth, nameOf(Call) + " is tried as a query",
                [=](const Opportunity &) { askQuery(Sent); }};
  }

  StringRef obstacle(const Send &Sent, const Method &Callee, ArrayRef<const Function *> Within) {
    if (is_contained(Within, Callee.Body))
      return "it is recursive";
    if (Within.size() > DeepestInlining)
      return "it is nested too deeply";
    if (Callee.Body->hasFnAttribute(attribute::AutoreleasesResult) && !Sent.retainsResult())
      return "its result would stay in the pool";
    return Copies->obstacle(Callee, *Sent.Call->getFunction());
  }

  void inlineAndOffer(const Send &Sent, ArrayRef<Candidate> Chosen, const Opportunity &Taken) {
    for (auto [Each, Call] : zip(Chosen, callCandidates(Sent, Chosen, *Copies))) {
      auto Within = Taken.Within;
      Within.push_back(Each.Reached->Body);
      for (CallBase *Inner : inlineCall(*Call))
        if (double Share = MethodCopies::takeShare(*Inner); Share >= ColdShare)
          offer(*Inner, Taken.Heat * Each.Share * Share, Within);
    }
  }

  StringRef obstacleToAllocating(const CallBase &Call, ClassSide Receiver) const {
    const ClassSide Instances{Receiver.Name, false};
    // Its initialiser would be a call, which ends the region.
    if (!Methods.factsOf(Receiver.Name) ||
        (opOf(Call) != Op::Alloc && !Methods.resolve(Instances, "init") &&
         !Methods.definesLineage(Receiver.Name)))
      return Methods.isLinked() ? "its class is not in this link's bitcode"
                                : "its class is in another file, which takes -flto";
    if (Methods.resolve(Receiver, "alloc") || Methods.resolve(Receiver, "allocWithZone:") ||
        (opOf(Call) == Op::New && Methods.resolve(Receiver, "new")) ||
        Methods.resolve(Instances, "retain"))
      return "its class overrides allocation or counting";
    if (Methods.resolve(Instances, ".cxx_construct"))
      return "it has C++ constructors";
    std::optional<ClassLayout> Layout = Methods.layoutOf(Receiver.Name);
    bool IsLarge =
        Layout && slot_size_for(Layout->InstanceSize, SLOT_GRANULE) > LARGEST_INLINE_SLOT;
    return IsLarge ? "it is too large" : "";
  }

  std::optional<Plan> planAllocation(CallBase &Call, int Growth, ArrayRef<const Function *> Within,
                                     bool Explains) {
    std::optional<ReceiverClass> Receiver = classOfReceiver(Call, Methods);
    bool IsNamed = Receiver && Receiver->Class.IsMeta;
    StringRef Name = IsNamed ? Receiver->Class.Name : "";
    if (StringRef Obstacle =
            IsNamed ? obstacleToAllocating(Call, Receiver->Class) : "its class is not known";
        !Obstacle.empty()) {
      if (Explains)
        remarkAllocationKept(Call, Name, Obstacle);
      return std::nullopt;
    }
    // An object that a method makes is mostly returned, so it can vanish only if that is inlined.
    bool IsExact = Receiver->IsExact || (Within.size() > 1 && !Methods.hasSubclass(Name));
    std::optional<ClassLayout> Layout = IsExact ? Methods.layoutOf(Name) : std::nullopt;
    const Method *Init = Methods.resolve({Name, false}, "init");
    return Plan{AllocationGain, Growth + AllocationGrowth,
                ("allocates an instance of " + Name + " in line, behind a guard").str(),
                [=, &Call](const Opportunity &Taken) {
                  if (CallBase *Sent =
                          allocateInline(Call, Receiver->Class, Layout ? &*Layout : nullptr, Init))
                    offer(*Sent, Taken.Heat, Taken.Within);
                }};
  }

  /// A variable holds one offset for good, so sends share it only if one class declares the method.
  GlobalVariable &offsetVariable(const Send &Sent) {
    StringRef Declared = Sent.hint(attribute::Declared);
    GlobalVariable *Own = nullptr;
    GlobalVariable *&Variable =
        Declared.empty() || Declared.contains(',') ? Own : Offsets[{Sent.name(), Declared}];
    if (!Variable) {
      Type *Int = Type::getInt32Ty(M.getContext());
      Variable = new GlobalVariable(M, Int, /*isConstant=*/false, GlobalValue::PrivateLinkage,
                                    Constant::getNullValue(Int), "objcfast.offset." + Sent.name());
    }
    return *Variable;
  }

  /// A release may run any code, and so would end the region in the middle of setting an object up.
  void assumeNewIvarsAreNil(Function &F) {
    for (CallBase *Release : callsTo(F, {Op::Release})) {
      if (!releasesOldValue(*Release))
        continue;
      auto *Ivar = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(Release->getOperand(0)));
      if (Ivar && isProbablyNew(Ivar->getPointerOperand(), Methods) && Room.spend(F, 0))
        assumeNil(*Release);
    }
  }

  Module &M;
  MethodTable Methods;
  Heat Estimate;
  Budget Room;
  std::optional<MethodCopies> Copies;
  SmallVector<Function *> Functions;
  DenseMap<const CallBase *, Opportunity> Open;
  std::priority_queue<Rank> Queue;
  size_t NextOrder = 0;
  DenseSet<std::pair<const Function *, const Value *>> Guarded;
  DenseMap<std::pair<StringRef, StringRef>, GlobalVariable *> Offsets;
};

} // namespace

PreservedAnalyses SpeculatePass::run(Module &M, ModuleAnalysisManager &Analyses) {
  Speculator(M, functionAnalyses(M, Analyses)).run();
  return PreservedAnalyses::none();
}

} // namespace objcfast
