// A function asks for others by listing their hashed names with its entry count, as it would for a
// sample profile. A name that no file defines is ignored.
//
// A sender seldom knows which classes implement a selector, and a name brings one definition. So a
// file lists its methods for a selector under one of 64 names, and one more name leads to all 64:
//
//   wants ──▶ any.area ──▶ slot.17.area ──▶ _i_Box__area ──▶ class.Box, the body, what that wants
//                     └──▶ slot.40.area ──▶ _i_Disc__area
//
// Where two files take the same slot, one is missed, which costs only speed.
#include "Link/Offers.h"

#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/ClassSymbols.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Offers.h"
#include "Model/Reached.h"
#include "Model/Send.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/MD5.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned Slots = 64;

/// What is looked up for a class that is allocated, although no send names it.
constexpr StringLiteral LifeCycle[] = {"alloc",   "allocWithZone:", "new",
                                       "init",    "retain",         "release",
                                       "dealloc", ".cxx_construct", ".cxx_destruct"};

using Wants = DenseSet<GlobalValue::GUID>;

std::string ofClass(StringRef Class) { return ("class." + Class).str(); }
std::string ofAny(StringRef Selector) { return ("any." + Selector).str(); }
std::string ofSlot(unsigned Slot, StringRef Selector) {
  return ("slot." + Twine(Slot) + "." + Selector).str();
}

void want(Wants &Wanted, const Twine &Name) {
  Wanted.insert(MD5Hash((offer::Prefix + Name).str()));
}

void wantTargetsOf(const Send &Sent, Wants &Wanted) {
  for (const Reached::Target &Each : Reached::of(*Sent.Call).Targets)
    want(Wanted, Each.Symbol);
  if (Sent.has(attribute::Foundation))
    return;
  if (!is_contained(LifeCycle, Sent.name()))
    want(Wanted, ofAny(Sent.name()));
  if (Sent.has(attribute::Declared))
    for (StringRef Declaring : split(Sent.hint(attribute::Declared), ','))
      want(Wanted, ClassSide::parse(Declaring).symbolFor(Sent.name()));
}

void wantWhatIsUsed(Function &F, Wants &Wanted) {
  for (Instruction &I : instructions(F)) {
    for (Value *Operand : I.operand_values())
      if (Function *Block = bodyOfLiteral(*Operand);
          Block && !Block->isDeclaration() && Wanted.insert(Block->getGUID()).second)
        wantWhatIsUsed(*Block, Wanted);
    if (std::optional<StringRef> Class = referencedClass(&I))
      want(Wanted, ofClass(*Class));
    else if (std::optional<Send> Sent = Send::match(I))
      wantTargetsOf(*Sent, Wanted);
    else if (StringRef Selector = selectorSentBy(I); !Selector.empty()) // To super.
      want(Wanted, ofAny(Selector));
  }
}

bool writes(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  return !selectorSentBy(I).empty() && I.getType()->isVoidTy();
}

class OfferWriter {
public:
  explicit OfferWriter(Module &M) : M(M), Methods(M) {}

  void run() {
    Wants OfModule;
    for (Function &F : M)
      if (mayRestructure(F))
        wantWhatIsUsed(F, OfModule);
    for (StringRef Class : Methods.classNames()) {
      offerClass(Class);
      want(OfModule, ofClass(Class));
    }
    MapVector<StringRef, Wants> BySelector;
    for (const Method &Each : Methods.all()) {
      if (Methods.withBody(*Each.Body) != &Each)
        continue;
      offerMethod(Each);
      want(OfModule, ofClass(Each.Owner.Name));
      if (!foundation::owns(Each.Owner.Name) || Each.IsInCategory)
        want(BySelector[selectorName(Each.Selector)], Each.Body->getName());
    }
    for (auto &[Selector, Implementers] : BySelector)
      if (!is_contained(LifeCycle, Selector))
        offerSelector(Selector, Implementers);
    Function &Root = define("wants", {}, OfModule);
    Root.setLinkage(GlobalValue::InternalLinkage);
    appendToCompilerUsed(M, &Root);
  }

private:
  Function &define(const Twine &Name, ArrayRef<Constant *> Globals, const Wants &Wanted) {
    IRBuilder<> Builder(M.getContext());
    Function &Offer = *Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                                        GlobalValue::LinkOnceODRLinkage, offer::Prefix + Name, M);
    Offer.setVisibility(GlobalValue::HiddenVisibility);
    Offer.setEntryCount(Function::ProfileCount(0, Function::PCT_Real), &Wanted);
    Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", &Offer));
    for (Constant *Global : Globals)
      Builder.CreateStore(Global, Builder.CreateAlloca(Global->getType()), /*isVolatile=*/true);
    Builder.CreateRetVoid();
    return Offer;
  }

  void offerClass(StringRef Class) {
    const ClassFacts &Facts = *Methods.factsOf(Class);
    GlobalVariable *Reference = M.getNamedGlobal((symbol::Reference + Class).str());
    if (!Reference)
      return;
    Wants Wanted;
    want(Wanted, ofClass(Facts.Superclass));
    for (StringRef Selector : LifeCycle)
      for (bool IsMeta : {false, true})
        if (const Method *Found = Methods.resolve({Class, IsMeta}, Selector))
          want(Wanted, Found->Body->getName());
    Function &Offer = define(ofClass(Class), Reference, Wanted);
    Offer.addFnAttr(offer::Class, Class);
    Offer.addFnAttr(offer::Superclass, Facts.Superclass);
    if (!Facts.OwnSize)
      return;
    Offer.addFnAttr(offer::Size, utostr(*Facts.OwnSize));
    for (const auto &[Variable, Offset] : Facts.IvarOffsets)
      Offer.addFnAttr(Variable, utostr(Offset));
  }

  void offerMethod(const Method &Each) {
    Wants Wanted;
    want(Wanted, ofClass(Each.Owner.Name));
    if (obstacleToInlining(*Each.Body).empty()) {
      Wanted.insert(Each.Body->getGUID());
      wantWhatIsUsed(*Each.Body, Wanted);
    } else if (any_of(instructions(*Each.Body), writes)) {
      Each.Body->addFnAttr(attribute::Writes);
    }
    Function &Offer = define(Each.Body->getName(), {Each.Body, Each.Selector}, Wanted);
    Offer.addFnAttr(offer::Owner, Each.Owner.spell());
    if (Each.IsInCategory)
      Offer.addFnAttr(offer::InCategory);
  }

  void offerSelector(StringRef Selector, const Wants &Implementers) {
    define(ofSlot(MD5Hash(Methods.all().front().Body->getName()) % Slots, Selector), {},
           Implementers);
    Wants Every;
    for (unsigned Slot = 0; Slot < Slots; ++Slot)
      want(Every, ofSlot(Slot, Selector));
    define(ofAny(Selector), {}, Every);
  }

  Module &M;
  MethodTable Methods;
};

} // namespace

void makeOffers(Module &M) {
  for (GlobalVariable &Record : M.globals()) {
    if (StringRef Name = selectorName(&Record); !Name.empty()) {
      Record.addAttribute(offer::SelectorTypes, selectorTypes(&Record));
      Record.addAttribute(offer::SelectorName, Name);
    }
  }
  OfferWriter(M).run();
}

void removeOffers(Module &M) {
  auto IsOffer = [](const Constant *Each) { return Each->getName().starts_with(offer::Prefix); };
  removeFromUsedLists(M, IsOffer);
  for (Function &F : make_early_inc_range(M)) {
    if (IsOffer(&F)) {
      F.removeDeadConstantUsers();
      F.eraseFromParent();
    }
  }
}

} // namespace objcfast
