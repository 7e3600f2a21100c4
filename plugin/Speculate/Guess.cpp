#include "Speculate/Guess.h"

#include "Model/Accessors.h"
#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Query.h"
#include "Model/Reached.h"
#include "Speculate/Diamond.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned MostImplementationsToWeigh = 64;
/// Beyond this a table is faster than a chain of guards.
constexpr unsigned MostCandidates = 4;
constexpr double LeastProfiledShare = 0.04;

std::optional<ReceiverClass> classOfObject(Value *Object, const MethodTable &Methods) {
  if (std::optional<StringRef> Name = referencedClass(Object))
    return ReceiverClass{{*Name, true}, true};
  if (StringRef Name = classMadeBy(*fastSourceOf(Object)); !Name.empty())
    return ReceiverClass{{Name, false}, true};
  auto *Call = dyn_cast<CallBase>(Diamond::originalOf(Object));
  if (!Call || !receiverOf(*Call) || opOf(*Call) == Op::IsKindOfClass)
    return std::nullopt;
  std::optional<Send> Sent = Send::match(*Call);
  if (Sent && (Sent->SuperClass || !Sent->name().starts_with("init")))
    return std::nullopt;
  std::optional<ReceiverClass> Found = classOfReceiver(*Call, Methods);
  if (Found && !Sent)
    Found->Class.IsMeta = opOf(*Call) == Op::Class;
  return Found;
}

std::optional<ReceiverClass> startOfSuperSend(Value *Start, const MethodTable &Methods) {
  auto Named = [&](Value *Class) {
    std::optional<StringRef> Subclass = superclassOwner(Class);
    return Subclass ? Methods.superclassOf(*Subclass) : referencedClass(Class).value_or("");
  };
  if (StringRef Name = Named(Start); !Name.empty())
    return ReceiverClass{{Name, false}, true};
  auto *Isa = dyn_cast<LoadInst>(Start);
  if (StringRef Name = Isa ? Named(Isa->getPointerOperand()) : ""; !Name.empty())
    return ReceiverClass{{Name, true}, true};
  return std::nullopt;
}

/// Whether the source gives reason to think that an unknown receiver could run this method.
bool isPlausible(const Method &Candidate, const Send &Sent, const MethodTable &Methods) {
  if (!Sent.has(attribute::Declared))
    return !Candidate.Owner.IsMeta;
  return any_of(split(Sent.hint(attribute::Declared), ','), [&](StringRef Text) {
    ClassSide Declaring = ClassSide::parse(Text);
    // Every class descends from the root, so a method declared there tells nothing.
    return Declaring.IsMeta == Candidate.Owner.IsMeta &&
           (Methods.isLinked() || !foundation::isRootClass(Declaring.Name)) &&
           Methods.descendsFrom(Candidate.Owner.Name, Declaring.Name);
  });
}

/// A method that does nothing but pass _cmd on is there to say that a subclass must override it.
bool isAbstract(const Function &Body) {
  auto Calls = [](const Instruction &I) { return isa<CallBase>(I) && runsUnknownCode(I); };
  return Body.size() == 1 && commandOf(Body)->hasOneUse() && count_if(Body.front(), Calls) == 1 &&
         Send::match(*commandOf(Body)->user_back());
}

SmallVector<const Method *> likelyMethods(const Send &Sent, std::optional<ReceiverClass> Receiver,
                                          const MethodTable &Methods) {
  SmallVector<const Method *> Likely;
  auto Add = [&](const Method *Each) {
    if (Each && !is_contained(Likely, Each) &&
        (!Sent.fits(*Each->Body) || !isAbstract(*Each->Body)))
      Likely.push_back(Each);
  };
  if (Sent.has(attribute::Foundation) &&
      (!Receiver || (!Receiver->IsExact && foundation::owns(Receiver->Class.Name))))
    return {};
  if (Receiver)
    Add(Methods.resolve(Receiver->Class, Sent.name()));
  ArrayRef<const Method *> Named = Methods.named(Sent.name());
  if ((Receiver && Receiver->IsExact) || Named.size() > MostImplementationsToWeigh)
    return Likely;
  for (const Method *Each : Named) {
    bool IsLikely = Receiver ? Each->Owner.IsMeta == Receiver->Class.IsMeta &&
                                   Methods.descendsFrom(Each->Owner.Name, Receiver->Class.Name)
                             : isPlausible(*Each, Sent, Methods);
    if (IsLikely)
      Add(Methods.resolve(Each->Owner, Sent.name()));
  }
  return Likely;
}

/// The accessor that the send would be, by its types and the property's declaration; or 0.
unsigned accessorForm(const Send &Sent) {
  CallBase &Call = *Sent.Call;
  if (!Sent.has(attribute::Property) || Sent.ReturnsInMemory || Sent.SuperClass ||
      Call.getFunctionType()->isVarArg())
    return 0;
  unsigned Flags = Sent.has(attribute::Atomic) ? ACCESSOR_ATOMIC : 0, Type = 0;
  if (Sent.argumentCount() == 0) {
    Type = accessorType(Call.getType());
    Flags |= Sent.retainsResult() ? ACCESSOR_COUNTS : 0;
  } else if (Sent.argumentCount() == 1 && Call.getType()->isVoidTy() && !Call.isByValArgument(2)) {
    Type = accessorType(Call.getArgOperand(2)->getType());
    bool IsStrong = Type == ACCESSOR_POINTER && Sent.hint(attribute::Property) == attribute::Strong;
    Flags |= ACCESSOR_SETS | (IsStrong ? ACCESSOR_COUNTS : 0);
  }
  return Type ? Type | Flags : 0;
}

SmallVector<Candidate> profiledCandidates(const Send &Sent, const MethodTable &Methods) {
  const Reached Seen = Reached::of(*Sent.Call);
  SmallVector<Candidate> Found;
  for (auto [Symbol, Count] : Seen.Targets) {
    double Share = Seen.shareOf(Count) / Seen.shareOf(Seen.Total - Seen.Nil);
    const Method *Known = Methods.withSymbol(Symbol);
    if (Known && selectorName(Known->Selector) == Sent.name() && Sent.fits(*Known->Body) &&
        Share >= LeastProfiledShare && Found.size() < MostCandidates)
      Found.push_back({Known, Share});
  }
  return Found;
}

/// A method that others override is taken last, since its class is often abstract.
SmallVector<Candidate> evenCandidates(ArrayRef<const Method *> Likely, const MethodTable &Methods) {
  SmallVector<Candidate> Found;
  for (bool TakesOverridden : {false, true}) {
    for (const Method *Each : Likely) {
      auto Overrides = [&](const Method *Other) {
        return Other != Each && Methods.descendsFrom(Other->Owner.Name, Each->Owner.Name);
      };
      if (any_of(Likely, Overrides) == TakesOverridden)
        Found.push_back({Each, 1.0 / static_cast<double>(Likely.size())});
    }
  }
  return Found;
}

bool reachesRootInit(const Send &Sent, std::optional<ReceiverClass> Receiver,
                     const MethodTable &Methods) {
  return Sent.name() == "init" && Sent.argumentCount() == 0 &&
         Sent.Call->getType()->isPointerTy() && !Sent.retainsResult() && Receiver &&
         !Receiver->Class.IsMeta && Methods.definesLineage(Receiver->Class.Name);
}

bool isNamedLikeQuery(const Send &Sent) {
  return Sent.has(attribute::Property) ||
         (Sent.retainsResult() ? foundation::findsObject(Sent.name())
                               : !foundation::isCommand(Sent.name()));
}

bool seemsOnlyToRead(const Method &Candidate) {
  return all_of(instructions(*Candidate.Body), [&](Instruction &I) {
    if (std::optional<Send> Inner = Send::match(I))
      return !I.getType()->isVoidTy() && isNamedLikeQuery(*Inner);
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
    return is_contained({Op::Release, Op::Class, Op::IsKindOfClass}, opOf(I)) ||
           !runsUnknownCode(I);
  });
}

} // namespace

Value *fastSourceOf(Value *Object) {
  constexpr unsigned LongestSearch = 32;
  for (unsigned Step = 0; Step < LongestSearch && isa<PHINode>(Object); ++Step) {
    // A guess's first value is that of its exit.
    auto Incoming =
        drop_begin(cast<PHINode>(Object)->incoming_values(), Diamond::originalOf(Object) != Object);
    auto IsObject = [](const Use &Each) { return !isa<ConstantData>(Each); };
    if (count_if(Incoming, IsObject) != 1)
      break;
    Object = *find_if(Incoming, IsObject);
  }
  return Object;
}

bool isProbablyQuery(const Send &Sent, const MethodTable &Methods) {
  CallBase &Call = *Sent.Call;
  if (Sent.SuperClass || Sent.has(attribute::Foundation) || Sent.has(attribute::Atomic) ||
      !passesOnlyRegisters(Call, /*MoreWords=*/1) || !queryTypeOf(*Call.getFunctionType()))
    return false;
  // A pointer to a local variable is there to be written through.
  if (any_of(Call.args(), IsaPred<AllocaInst>))
    return false;
  SmallVector<const Method *> Likely = likelyMethods(Sent, classOfReceiver(Call, Methods), Methods);
  if (any_of(Likely,
             [](const Method *Each) { return Each->Body->hasFnAttribute(attribute::Writes); }))
    return false;
  erase_if(Likely, [](const Method *Each) { return Each->Body->isDeclaration(); });
  return Likely.empty() ? isNamedLikeQuery(Sent)
                        : all_of(make_pointee_range(Likely), seemsOnlyToRead);
}

std::optional<ReceiverClass> classOfReceiver(CallBase &Call, const MethodTable &Methods) {
  if (std::optional<Send> Sent = Send::match(Call); Sent && Sent->SuperClass)
    return startOfSuperSend(Sent->SuperClass, Methods);
  if (std::optional<ReceiverClass> Found = classOfObject(receiverOf(Call), Methods))
    return Found;
  if (Call.hasFnAttr(attribute::SentToSelf))
    return ReceiverClass{ClassSide::parse(Call.getFnAttr(attribute::SentToSelf).getValueAsString()),
                         false};
  return std::nullopt;
}

Guess guessTarget(const Send &Sent, const MethodTable &Methods) {
  std::optional<ReceiverClass> Receiver = classOfReceiver(*Sent.Call, Methods);
  SmallVector<const Method *> Likely = likelyMethods(Sent, Receiver, Methods);
  StringRef Declared = Sent.hint(attribute::Declared);
  if (Declared.contains(','))
    Declared = "";
  // The profile is of the method as a whole, so what is known where it is inlined comes first.
  if (!Receiver || !Receiver->IsExact)
    if (SmallVector<Candidate> Seen = profiledCandidates(Sent, Methods); !Seen.empty())
      return {Guess::KnownMethods, std::move(Seen), 0, ""};
  if (Likely.empty() && reachesRootInit(Sent, Receiver, Methods))
    return {Guess::RootInit, {}, 0, Receiver->Class.spell()};
  // Where a protocol or another file's class declares the method, other files implement it too.
  bool KnowsAll = Receiver || Methods.isLinked() || any_of(Likely, [&](const Method *Each) {
                    return Each->Owner.spell() == Declared;
                  });
  erase_if(Likely, [&](const Method *Each) { return !Sent.fits(*Each->Body); });
  if (KnowsAll && !Likely.empty() && Likely.size() <= MostCandidates)
    return {Guess::KnownMethods, evenCandidates(Likely, Methods), 0, ""};
  unsigned Form = accessorForm(Sent);
  if (!Form || !all_of(Likely, [](const Method *Each) { return recordedAccessor(*Each->Body); }))
    return {};
  // A read-only property is often computed.
  bool IsSure = Sent.hint(attribute::Property) != attribute::ReadOnly;
  if (!IsSure && Likely.empty() && foundation::isComputed(Sent.name()))
    return {};
  return {Guess::PlainAccessor, {}, Form, IsSure ? Declared.str() : ""};
}

} // namespace objcfast
