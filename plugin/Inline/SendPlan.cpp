#include "Inline/SendPlan.h"

#include "Inline/Accessors.h"
#include "Inline/FastPaths.h"
#include "Inline/ReferencePaths.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned MostCases = 3, MostUsesToInspect = 64, MostImplementationsToWeigh = 64;
constexpr int ReceiverTestGrowth = 22, GuardGrowth = 22, CaseGrowth = 30, FurtherCaseGrowth = 60,
              ProbeGrowth = 45, SharedTestGrowth = 28, TaggedGrowth = 16;

/// The declared superclass, which Clang notes on the call. class_setSuperclass may replace it.
std::optional<ReceiverClass> classOfSuperSend(const CallBase &Call) {
  const MDNode *Note = Call.getMetadata("GNUObjCMessageSend");
  if (!Note)
    return std::nullopt;
  return ReceiverClass{{cast<MDString>(Note->getOperand(1))->getString(),
                        mdconst::extract<ConstantInt>(Note->getOperand(2))->isOne()},
                       true};
}

/// Whether the source gives reason to think that an unknown receiver could run this method.
bool isPlausible(const Method &Candidate, StringRef Selector, const MethodTable &Methods,
                 const SourceFacts &Facts) {
  auto Declared =
      Facts.DeclaringClasses.find(((Candidate.Owner.IsMeta ? "+" : "-") + Selector).str());
  if (Declared == Facts.DeclaringClasses.end())
    return !Candidate.Owner.IsMeta;
  // Every class descends from the root, so a method declared there tells nothing.
  return any_of(Declared->second, [&](StringRef Class) {
    return Class != "NSObject" && Methods.descendsFrom(Candidate.Owner.Name, Class);
  });
}

/// A method that does nothing but pass _cmd on is there to say that a subclass must override it.
bool isAbstract(const Function &Body) {
  return Body.size() == 1 && !commandOf(Body)->use_empty() &&
         count_if(Body.front(),
                  [](const Instruction &I) {
                    return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
                  }) == 1 &&
         Send::match(*cast<Instruction>(commandOf(Body)->user_back()));
}

SmallVector<Function *> likelyBodies(const Send &Sent, std::optional<ReceiverClass> Receiver,
                                     const MethodTable &Methods, const SourceFacts &Facts) {
  SmallVector<Function *> Bodies;
  auto Add = [&](const Method *Each) {
    if (Each && Sent.fits(*Each->Body) && !isAbstract(*Each->Body) &&
        !is_contained(Bodies, Each->Body))
      Bodies.push_back(Each->Body);
  };
  // The subclasses of Foundation's public classes are private, and override most methods.
  if (Facts.IsFoundations.lookup(Sent.name()) &&
      (!Receiver || (!Receiver->IsExact && Receiver->Class.Name.starts_with("NS"))))
    return {};
  if (Receiver)
    Add(Methods.resolve(Receiver->Class, Sent.name()));
  ArrayRef<const Method *> Named = Methods.named(Sent.name());
  if (Receiver && (Receiver->IsExact || Named.size() > MostImplementationsToWeigh))
    return Bodies;
  if (Named.size() > MostImplementationsToWeigh)
    return {};
  for (const Method *Each : Named) {
    bool IsLikely = Receiver ? Each->Owner.IsMeta == Receiver->Class.IsMeta &&
                                   Methods.descendsFrom(Each->Owner.Name, Receiver->Class.Name)
                             : isPlausible(*Each, Sent.name(), Methods, Facts);
    if (IsLikely)
      Add(Methods.resolve(Each->Owner, Sent.name()));
  }
  return Bodies;
}

std::optional<site_kind> accessorKind(const Send &Sent, const SourceFacts &Facts) {
  Type *Result = Sent.Call->getType();
  if (Sent.ReturnsInMemory || Sent.Call->getFunctionType()->isVarArg())
    return std::nullopt;
  if (Sent.argumentCount() == 0)
    return Sent.retainsResult() ? SITE_GET_RETAINED : getterKind(Result);
  if (Sent.argumentCount() != 1 || !Result->isVoidTy() || Sent.Call->isByValArgument(2))
    return std::nullopt;
  Type *Stored = Sent.Call->getArgOperand(2)->getType();
  bool IsObject = Stored->isPointerTy() && selectorTypes(Sent.selector()).contains(":8@");
  // The release of the old value would lose the handler.
  if (IsObject && isa<InvokeInst>(Sent.Call))
    return std::nullopt;
  return IsObject && !Facts.AssigningSetters.contains(Sent.name()) ? SITE_SET_STRONG
                                                                   : setterKind(Stored);
}

bool isAccessorOfKind(const Function &Body, site_kind Kind) {
  std::optional<MethodNote> Note = matchAccessor(Body);
  return Note && (Note->Kind == Kind || Kind == SITE_GET_RETAINED);
}

/// Whether the receiver is a class, or has had an ivar read or written on every path to the send.
bool isKnownPointer(const Send &Sent, const DominatorTree &Dominators) {
  if (referencedClass(Sent.receiver()))
    return true;
  if (isa<Constant>(Sent.receiver()))
    return false;
  unsigned Seen = 0;
  for (const User *Address : Sent.receiver()->users()) {
    if (++Seen > MostUsesToInspect)
      break;
    const auto *Element = dyn_cast<GetElementPtrInst>(Address);
    if (!Element || !ivarOffsetOf(*Element))
      continue;
    for (const User *Access : Element->users())
      if (getLoadStorePointerOperand(Access) == Element && Dominators.dominates(Access, Sent.Call))
        return true;
  }
  return false;
}

int countSendsToParameter(const Send &Sent) {
  int Count = 0;
  unsigned Seen = 0;
  if (!isa<Argument>(Sent.receiver()) || Sent.SuperLookup)
    return 0;
  for (User *Each : Sent.receiver()->users()) {
    if (++Seen > MostUsesToInspect)
      break;
    std::optional<Send> Other = Send::match(*cast<Instruction>(Each));
    Count += Other && !Other->SuperLookup && Other->receiver() == Sent.receiver();
  }
  return Count;
}

/// Whether the callee may be spared a retain: ARC releases one of the arguments in this function.
bool passesCountedObject(const Send &Sent) {
  return any_of(drop_begin(Sent.Call->args(), Sent.selectorIndex() + 1), [](const Value *Passed) {
    unsigned Seen = 0;
    return !isa<Constant>(Passed) && any_of(Passed->users(), [&](const User *Each) {
      return ++Seen > MostUsesToInspect || isIntrinsic(*Each, Intrinsic::objc_release);
    });
  });
}

SendPlan chooseCases(const Send &Sent, const MethodTable &Methods, const SourceFacts &Facts) {
  std::optional<ReceiverClass> Receiver =
      Sent.SuperLookup ? classOfSuperSend(*Sent.Call) : classOfReceiver(Sent.receiver(), Methods);
  SmallVector<Function *> Bodies = likelyBodies(Sent, Receiver, Methods, Facts);
  // A super send's lookup is a call of its own, and its guard replaces the filling of objc_super.
  int Guard = Sent.SuperLookup ? GuardGrowth / 2 : GuardGrowth;
  int ForSuper = Sent.SuperLookup ? 15 : 0;
  int Bonus = ForSuper + (Sent.retainsResult() ? 40 : 0);

  std::optional<site_kind> Accessor = accessorKind(Sent, Facts);
  bool IsProperty =
      (Sent.argumentCount() ? Facts.PropertySetters : Facts.PropertyGetters).contains(Sent.name());
  if (Accessor && (IsProperty || !Bodies.empty()) &&
      all_of(Bodies, [&](const Function *Body) { return isAccessorOfKind(*Body, *Accessor); }))
    return {{{*Accessor, nullptr}}, 35 + Bonus, Guard + (*Accessor == SITE_SET_STRONG ? 40 : 20)};

  // LLVM takes a release not to throw, and would drop the handler of a direct call.
  if (!Bodies.empty() && Bodies.size() <= MostCases && !isa<InvokeInst>(Sent.Call)) {
    SendPlan Plan{{},
                  24 + Bonus,
                  Guard + CaseGrowth + FurtherCaseGrowth * static_cast<int>(Bodies.size() - 1)};
    for (Function *Body : Bodies)
      Plan.Cases.push_back({SITE_KNOWN_METHOD, Body});
    return Plan;
  }

  bool ReturnsPointer = Sent.Call->getType()->isPointerTy() && !Sent.Call->hasOperandBundles();
  if (Sent.SuperLookup && Sent.name() == "init" && ReturnsPointer && Sent.argumentCount() == 0)
    return {
        {{SITE_DEFAULT_INIT, nullptr}, {SITE_ANY_METHOD, nullptr}}, 35 + Bonus, Guard + CaseGrowth};
  // Foundation is written without ARC, and so never returns a retained result.
  if (Sent.retainsResult() && !Facts.IsFoundations.lookup(Sent.name()))
    return {{{SITE_RETAINING_METHOD, nullptr}}, 21 + Bonus, Guard + CaseGrowth};
  if (passesCountedObject(Sent))
    return {{{SITE_ANY_METHOD, nullptr}}, 45 + ForSuper, Guard + CaseGrowth};
  if (Sent.SuperLookup || (Receiver && Receiver->IsExact))
    return {{{SITE_ANY_METHOD, nullptr}}, 21 + ForSuper, Guard + CaseGrowth};
  return {{}, 18, ProbeGrowth};
}

} // namespace

std::optional<ReceiverClass> classOfReceiver(const Value *Receiver, const MethodTable &Methods) {
  if (std::optional<StringRef> Name = referencedClass(Receiver))
    return ReceiverClass{{*Name, true}, true};
  if (const auto *Parameter = dyn_cast<Argument>(Receiver)) {
    const Function &F = *Parameter->getParent();
    const Method *Within = Methods.withBody(F);
    if (Within && Parameter == selfOf(F))
      return ReceiverClass{Within->Owner, false};
  }
  const auto *Call = dyn_cast<CallBase>(Receiver);
  StringRef Callee = Call && Call->arg_size() == 1 ? runtimeFunctionOf(*Call) : "";
  if (Callee != "objc_alloc" && Callee != "objc_alloc_init" && Callee != "objc_opt_new")
    return std::nullopt;
  std::optional<ReceiverClass> Made = classOfReceiver(Call->getArgOperand(0), Methods);
  if (!Made || !Made->Class.IsMeta)
    return std::nullopt;
  return ReceiverClass{{Made->Class.Name, false}, Made->IsExact};
}

SendPlan planSend(const Send &Sent, const MethodTable &Methods, const SourceFacts &Facts,
                  const DominatorTree &Dominators) {
  SendPlan Plan = chooseCases(Sent, Methods, Facts);
  if (isKnownPointer(Sent, Dominators)) {
    Plan.Test = ReceiverTest::None;
    return Plan;
  }
  Plan.ServesTagged = !Sent.SuperLookup && Facts.SentToTagged.contains(Sent.name());
  int ForTagged = Plan.ServesTagged ? TaggedGrowth : 0;
  if (int Sends = countSendsToParameter(Sent); Sends > 1) {
    Plan.Test = ReceiverTest::Shared;
    Plan.Growth += (SharedTestGrowth + ForTagged) / Sends;
  } else {
    Plan.Growth += ReceiverTestGrowth + ForTagged;
  }
  return Plan;
}

} // namespace objcfast
