#include "Speculate/Planner.h"

#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/Budget.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/Remarks.h"
#include "Speculate/Alternatives.h"
#include "Speculate/Captures.h"
#include "Speculate/Diamond.h"
#include "abi/slots.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned DeepestInlining = 8;
/// The other receivers pay for failed guards, and go on in the generic copy.
constexpr double LeastInlinedShare = 0.8;

// Estimates in tenths of a nanosecond.
constexpr int SendGain = 25, CountingGain = 25, AllocationGain = 25, TypeTestGain = 15,
              QueryGain = 15;
// Estimates in bytes. Most guards after the first on a receiver are merged into it.
constexpr int FirstGuardGrowth = 70, FurtherGuardGrowth = 16, AccessGrowth = 12,
              OtherGuessGrowth = 40, AllocationGrowth = 50, QueryGrowth = 50;

int gainOf(const Send &Sent) { return SendGain + (Sent.retainsResult() ? CountingGain : 0); }

std::string describe(const Method &Each) {
  return (Twine(Each.Owner.IsMeta ? "+[" : "-[") + Each.Owner.Name + " " +
          selectorName(Each.Selector) + "]")
      .str();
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

std::optional<Plan> planTypeTest(CallBase &Call) {
  // Only counting gains from knowing that a type test runs no code.
  if (Call.hasOperandBundles() || !Call.getFunction()->hasFnAttribute(attribute::UsesARC))
    return std::nullopt;
  return Plan{TypeTestGain, FirstGuardGrowth,
              "inlined " + nameOf(Call) + " while the root class answers",
              [&Call](auto &) { useRootMethod(Call); }};
}

/// The call is to a copy of `Original`, and runs for that share of the opportunity's calls.
void inlineCopy(CallBase &Call, const Function &Original, const Opportunity &Outer, double Share,
                SmallVectorImpl<Opportunity> &Added) {
  auto Within = Outer.Within;
  Within.push_back(&Original);
  for (CallBase *Inner : inlineCall(Call))
    if (double Inside = MethodCopies::takeShare(*Inner); Inside >= ColdShare)
      Added.push_back({Inner, Outer.Heat * Share * Inside, Within});
}

} // namespace

std::string nameOf(CallBase &Call) {
  if (blockCalledBy(Call))
    return "the call of a block";
  std::optional<Send> Sent = Send::match(Call);
  return Sent ? ("the send of '" + Sent->name() + "'").str() : externalCallee(Call).str();
}

void Planner::noteGuarded(CallBase &Call) {
  if (Value *Receiver = receiverOf(Call))
    Guarded.insert({Call.getFunction(), Diamond::originalOf(Receiver)});
}

int Planner::guardGrowth(const Opportunity &Found) const {
  bool IsFurther =
      Found.Within.size() > 1 ||
      Guarded.contains({Found.Call->getFunction(), Diamond::originalOf(receiverOf(*Found.Call))});
  return IsFurther ? FurtherGuardGrowth : FirstGuardGrowth;
}

std::optional<Plan> Planner::plan(const Opportunity &Found, bool IsFirst) {
  CallBase &Call = *Found.Call;
  if (!receiverOf(Call))
    return blockCalledBy(Call) ? planBlockCall(Found) : std::nullopt;
  if (std::optional<Send> Sent = Send::match(Call))
    return planSend(*Sent, Found, IsFirst);
  if (Call.hasOperandBundles())
    return std::nullopt;
  return isAllocation(Call) ? planAllocation(Found, IsFirst) : planTypeTest(Call);
}

std::optional<Plan> Planner::planSend(const Send &Sent, const Opportunity &Found, bool IsFirst) {
  if (Sent.SuperClass && !fixedStartOf(Sent.SuperClass))
    return std::nullopt;
  if (isMembershipTest(Sent))
    return planTypeTest(*Sent.Call);
  Guess Target = guessTarget(Sent, Methods);
  if (Target.Reaches == Guess::RootInit)
    return Plan{gainOf(Sent), guardGrowth(Found), "skipped the root class's -init, behind a guard",
                [=](auto &) { skipRootInit(Sent, Target.Family); }};
  if (Target.Reaches == Guess::PlainAccessor)
    return Plan{gainOf(Sent), guardGrowth(Found) + AccessGrowth,
                nameOf(*Sent.Call) + " uses the ivar directly, behind a guard",
                [=, this](auto &) { accessIvar(Sent, Target, offsetVariable(Sent)); }};
  std::optional<Plan> Inlining = planInlining(Sent, Target.Candidates, Found, IsFirst);
  return Inlining ? Inlining : planQuery(Sent, Found);
}

std::optional<Plan> Planner::planInlining(const Send &Sent, ArrayRef<Candidate> Candidates,
                                          const Opportunity &Found, bool IsFirst) {
  SmallVector<Candidate> Chosen;
  SmallVector<std::string> Names;
  double Share = 0;
  int Growth = guardGrowth(Found), Brings = 0;
  for (const Candidate &Each : Candidates) {
    const Function &Body = *Each.Reached->Body;
    StringRef Obstacle = Body.hasFnAttribute(attribute::AutoreleasesResult) && !Sent.retainsResult()
                             ? "its result would stay in the pool"
                             : obstacle(Found, Body);
    StringRef Cost = Obstacle.empty() ? costOfInlining(Copies.of(Body)) : "";
    if (!Cost.empty() && !Costly.isWorthInlining(Sent, Body, Found.Heat, IsFirst))
      Obstacle = Cost;
    if (!Obstacle.empty()) {
      if (IsFirst)
        remarkMissed(*Sent.Call, "NotInlined",
                     "did not inline " + describe(*Each.Reached) + ": " + Obstacle);
      continue;
    }
    Growth += estimateSize(Copies.of(Body)) + (Chosen.empty() ? 0 : OtherGuessGrowth);
    Brings += Cost.empty() ? 0 : Costly.expandedSizeOf(Body);
    Share += Each.Share;
    Chosen.push_back(Each);
    Names.push_back(describe(*Each.Reached));
  }
  if (Share < LeastInlinedShare)
    return std::nullopt;
  return Plan{static_cast<int>(gainOf(Sent) * Share), Growth,
              "inlined " + join(Names, " and ") + ", behind a guard",
              [=, this](auto &Added) {
                for (auto [Each, Call] : zip(Chosen, callCandidates(Sent, Chosen, Copies)))
                  inlineCopy(*Call, *Each.Reached->Body, Found, Each.Share, Added);
              },
              Brings};
}

// A query saves the counting around the send, or lets the sender be a query itself.
std::optional<Plan> Planner::planQuery(const Send &Sent, const Opportunity &Found) {
  CallBase &Call = *Sent.Call;
  Function &F = *Call.getFunction();
  // The callee must leave every reference as it was, and so must an object that it returns.
  if (!F.hasFnAttribute(attribute::UsesARC) || foundation::returnsRetained(Sent.name()) ||
      (!Sent.retainsResult() && selectorTypes(Sent.selector()).starts_with("@")) ||
      !isProbablyQuery(Sent, Methods))
    return std::nullopt;
  bool Recurs = any_of(Found.Within, [&](const Function *Outer) {
    const Method *Sender = Methods.withBody(*Outer);
    return Sender && selectorName(Sender->Selector) == Sent.name();
  });
  int Pairs = Sent.retainsResult() + static_cast<int>(count_if(Call.args(), isRetainedForAWhile));
  bool MayBeQuery = F.hasFnAttribute(attribute::TakesRequests) && !F.getReturnType()->isVoidTy();
  if (Recurs || (!Pairs && !MayBeQuery))
    return std::nullopt;
  return Plan{QueryGain * (1 + Pairs), QueryGrowth, nameOf(Call) + " is tried as a query",
              [=](auto &) { askQuery(Sent); }};
}

StringRef Planner::obstacle(const Opportunity &Found, const Function &Callee) const {
  if (is_contained(Found.Within, &Callee))
    return "it is recursive";
  if (Found.Within.size() > DeepestInlining)
    return "it is nested too deeply";
  return Copies.obstacle(Callee, *Found.Call->getFunction());
}

// A literal's function is known, so this needs no guard.
std::optional<Plan> Planner::planBlockCall(const Opportunity &Found) {
  Value *Block = blockCalledBy(*Found.Call);
  Function *Body = bodyOfLiteral(*Block);
  if (!Body || Body->getFunctionType() != Found.Call->getFunctionType())
    return std::nullopt;
  if (StringRef Obstacle = obstacle(Found, *Body); !Obstacle.empty() || !Costly.fitsWhole(*Body)) {
    remarkMissed(
        *Found.Call, "NotInlined",
        ("did not inline a block: " + (Obstacle.empty() ? "it is too large" : Obstacle)).str());
    return std::nullopt;
  }
  return Plan{SendGain, estimateSize(Copies.of(*Body)), "inlined a block", [=, this](auto &Added) {
                Found.Call->setCalledFunction(&Copies.of(*Body));
                auto *Literal = dyn_cast<AllocaInst>(Block);
                inlineCopy(*Found.Call, *Body, Found, 1, Added);
                if (Literal)
                  forwardCaptures(*Literal);
              }};
}

StringRef Planner::obstacleToAllocating(const CallBase &Call, ClassSide Receiver) const {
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
  bool IsLarge = Layout && slot_size_for(Layout->InstanceSize, SLOT_GRANULE) > LARGEST_INLINE_SLOT;
  return IsLarge ? "it is too large" : "";
}

std::optional<Plan> Planner::planAllocation(const Opportunity &Found, bool IsFirst) {
  CallBase &Call = *Found.Call;
  std::optional<ReceiverClass> Receiver = classOfReceiver(Call, Methods);
  bool IsNamed = Receiver && Receiver->Class.IsMeta;
  StringRef Name = IsNamed ? Receiver->Class.Name : "";
  if (StringRef Obstacle =
          IsNamed ? obstacleToAllocating(Call, Receiver->Class) : "its class is not known";
      !Obstacle.empty()) {
    if (IsFirst)
      remarkAllocationKept(Call, Name, Obstacle);
    return std::nullopt;
  }
  // An object that a method makes is mostly returned, so it can vanish only if that is inlined.
  bool IsExact = Receiver->IsExact || (Found.Within.size() > 1 && !Methods.hasSubclass(Name));
  std::optional<ClassLayout> Layout = IsExact ? Methods.layoutOf(Name) : std::nullopt;
  const Method *Init = Methods.resolve({Name, false}, "init");
  return Plan{AllocationGain, guardGrowth(Found) + AllocationGrowth,
              ("allocates an instance of " + Name + " in line, behind a guard").str(),
              [=](auto &Added) {
                if (CallBase *Sent = allocateInline(*Found.Call, Receiver->Class,
                                                    Layout ? &*Layout : nullptr, Init))
                  Added.push_back({Sent, Found.Heat, Found.Within});
              }};
}

// A variable holds one offset for good, so sends share it only if one class declares the method.
GlobalVariable &Planner::offsetVariable(const Send &Sent) {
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

} // namespace objcfast
