#include "Model/MethodTable.h"

#include "Model/ClassSymbols.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Offers.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace objcfast {
namespace {

enum ClassField : unsigned { Isa = 0, Superclass = 1, Size = 5, IvarList = 6, ClassMethodList = 7 };
enum CategoryField : unsigned { ClassName = 1, InstanceMethods = 2, ClassMethods = 3 };
enum ListField : unsigned { Entries = 3 };
enum MethodField : unsigned { Imp = 0, SelectorRecord = 1 };
enum IvarListField : unsigned { Ivars = 2 };
enum IvarField : unsigned { OffsetVariable = 2, Flags = 4 };

constexpr uint64_t WordSize = 8;
constexpr unsigned AlignmentShift = 3, AlignmentMask = 63;

Constant *field(const Value *Global, unsigned Index) {
  const auto *Variable = dyn_cast_or_null<GlobalVariable>(Global);
  return Variable && Variable->hasInitializer()
             ? Variable->getInitializer()->getAggregateElement(Index)
             : nullptr;
}

StringRef text(const Constant *Pointer) {
  const auto *Variable = dyn_cast_or_null<GlobalVariable>(Pointer);
  if (!Variable || !Variable->hasInitializer())
    return "";
  const auto *Characters = dyn_cast<ConstantDataArray>(Variable->getInitializer());
  return Characters && Characters->isCString() ? Characters->getAsCString() : "";
}

StringRef selectorField(const Value *Record, unsigned Index, StringRef Copy) {
  const auto *Variable = dyn_cast<GlobalVariable>(Record);
  if (Variable && Variable->hasAttribute(offer::SelectorName))
    return Variable->getAttribute(Copy).getValueAsString();
  return Variable && Variable->getSection() == "__objc_selectors" ? text(field(Variable, Index))
                                                                  : "";
}

ClassFacts readClass(const GlobalVariable &Class, StringRef Parent) {
  // Clang emits the negated size of the class's own ivars.
  ClassFacts Facts{Parent, -cast<ConstantInt>(field(&Class, Size))->getSExtValue(), {}};
  const auto *Array = dyn_cast_or_null<ConstantArray>(field(field(&Class, IvarList), Ivars));
  if (!Array)
    return Facts;
  for (const Use &Each : Array->operands()) {
    const auto *Ivar = cast<Constant>(Each.get());
    const auto *Variable = dyn_cast<GlobalVariable>(Ivar->getAggregateElement(OffsetVariable));
    const auto *Offset = Variable && Variable->hasInitializer()
                             ? cast<ConstantInt>(Variable->getInitializer())
                             : nullptr;
    uint64_t Bits = cast<ConstantInt>(Ivar->getAggregateElement(Flags))->getZExtValue();
    if (!Offset || Offset->isNegative() ||
        (Bits >> AlignmentShift & AlignmentMask) > Log2_64(WordSize))
      return {Parent, std::nullopt, {}};
    Facts.IvarOffsets[Variable->getName()] = Offset->getZExtValue();
  }
  return Facts;
}

std::optional<uint64_t> numberIn(Attribute Fact) {
  uint64_t Number = 0;
  return Fact.getValueAsString().getAsInteger(10, Number) ? std::nullopt : std::optional(Number);
}

} // namespace

std::string ClassSide::symbolFor(StringRef Selector) const {
  std::string Symbol = ((IsMeta ? "_c_" : "_i_") + Name + "__" + Selector).str();
  std::replace(Symbol.begin(), Symbol.end(), ':', '_');
  return Symbol;
}

StringRef selectorName(const Value *Record) {
  return selectorField(Record, 0, offer::SelectorName);
}
StringRef selectorTypes(const Value *Record) {
  return selectorField(Record, 1, offer::SelectorTypes);
}

std::optional<StringRef> referencedClass(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(V);
  if (!Load || !isa<GlobalVariable>(Load->getPointerOperand()))
    return std::nullopt;
  StringRef Name = Load->getPointerOperand()->getName();
  return Name.consume_front(symbol::Reference) ? std::optional(Name) : std::nullopt;
}

std::optional<StringRef> superclassOwner(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(V);
  if (!Load || !isa<ConstantExpr>(Load->getPointerOperand()))
    return std::nullopt;
  APInt Offset(64, 0);
  const Value *Class = Load->getPointerOperand()->stripAndAccumulateConstantOffsets(
      Load->getModule()->getDataLayout(), Offset, /*AllowNonInbounds=*/true);
  StringRef Name = Class->getName();
  return Offset == Superclass * WordSize && Name.consume_front(symbol::Class) ? std::optional(Name)
                                                                              : std::nullopt;
}

MethodTable::MethodTable(Module &M) : M(M) {
  for (GlobalVariable &Global : M.globals()) {
    StringRef Name = Global.getName();
    if (Global.getSection() == "__objc_cats") {
      StringRef Class = text(field(&Global, ClassName));
      readList(field(&Global, InstanceMethods), {Class, false}, true);
      readList(field(&Global, ClassMethods), {Class, true}, true);
    } else if (Name.consume_front(symbol::Class) && field(&Global, Superclass)) {
      StringRef Parent = field(&Global, Superclass)->getName();
      if (Parent.consume_front(symbol::Class))
        Classes[Name] = readClass(Global, Parent);
      readList(field(&Global, ClassMethodList), {Name, false}, false);
      readList(field(field(&Global, Isa), ClassMethodList), {Name, true}, false);
    }
  }
  for (const Function &F : M)
    if (F.hasAvailableExternallyLinkage() && F.getName().starts_with(offer::Prefix))
      readOffer(F);
  for (const auto &[Name, Facts] : Classes)
    Superclasses.insert(Facts.Superclass);
}

void MethodTable::readOffer(const Function &Offer) {
  auto Fact = [&](StringRef Name) { return Offer.getFnAttribute(Name).getValueAsString(); };
  if (Offer.hasFnAttribute(offer::Class)) {
    ClassFacts Facts{Fact(offer::Superclass), numberIn(Offer.getFnAttribute(offer::Size)), {}};
    for (Attribute Each : Offer.getAttributes().getFnAttrs())
      if (Each.isStringAttribute() && Each.getKindAsString().starts_with(symbol::IvarOffset))
        Facts.IvarOffsets[Each.getKindAsString()] = numberIn(Each).value_or(0);
    Classes.insert({Fact(offer::Class), std::move(Facts)});
  } else if (Offer.hasFnAttribute(offer::Owner)) {
    SmallVector<Value *, 2> Stored;
    for (const Instruction &I : Offer.front())
      if (isa<StoreInst>(I))
        Stored.push_back(I.getOperand(0));
    add({ClassSide::parse(Fact(offer::Owner)), cast<GlobalVariable>(Stored[1]),
         cast<Function>(Stored[0]), nullptr, Offer.hasFnAttribute(offer::InCategory)});
  }
}

void MethodTable::add(const Method &Found) {
  const Method *Added = &Methods.emplace_back(Found);
  StringRef Name = selectorName(Found.Selector);
  ByName[Name].push_back(Added);
  ByBody[Found.Body] = BySymbol[symbolOf(*Found.Body)] = Added;
  const Method *&Winner = ByOwner[{Found.Owner.Name, Name, Found.Owner.IsMeta}];
  if (!Winner || Found.IsInCategory)
    Winner = Added;
}

void MethodTable::readList(Constant *List, ClassSide Owner, bool IsInCategory) {
  const auto *Array = dyn_cast_or_null<ConstantArray>(field(List, Entries));
  if (!Array)
    return;
  for (const Use &Operand : Array->operands()) {
    const auto *Entry = cast<Constant>(Operand.get());
    auto *Body = dyn_cast_or_null<Function>(Entry->getAggregateElement(Imp));
    auto *Record = dyn_cast_or_null<GlobalVariable>(Entry->getAggregateElement(SelectorRecord));
    if (Body && !Body->isDeclaration() && Record)
      add({Owner, Record, Body, cast<GlobalVariable>(List), IsInCategory});
  }
}

const ClassFacts *MethodTable::factsOf(StringRef Class) const {
  const auto *Found = Classes.find(Class);
  return Found == Classes.end() ? nullptr : &Found->second;
}

StringRef MethodTable::superclassOf(StringRef Class) const {
  const ClassFacts *Facts = factsOf(Class);
  return Facts ? Facts->Superclass : "";
}

ArrayRef<const Method *> MethodTable::named(StringRef Selector) const {
  auto Found = ByName.find(Selector);
  return Found == ByName.end() ? ArrayRef<const Method *>() : ArrayRef(Found->second);
}

const Method *MethodTable::resolve(ClassSide Class, StringRef Selector) const {
  for (StringRef Name = Class.Name; !Name.empty(); Name = superclassOf(Name))
    if (const Method *Found = ByOwner.lookup({Name, Selector, Class.IsMeta}))
      return Found;
  return nullptr;
}

bool MethodTable::descendsFrom(StringRef Class, StringRef Ancestor) const {
  for (; !Class.empty(); Class = superclassOf(Class))
    if (Class == Ancestor)
      return true;
  return false;
}

bool MethodTable::definesLineage(StringRef Class) const {
  while (!Class.empty() && !foundation::isRootClass(Class))
    Class = superclassOf(Class);
  return !Class.empty();
}

std::optional<ClassLayout> MethodTable::layoutOf(StringRef Class) const {
  const ClassFacts *Facts = factsOf(Class);
  GlobalVariable *Reference = M.getNamedGlobal((symbol::Reference + Class).str());
  if (!Facts || !Facts->OwnSize || !Reference)
    return std::nullopt;
  uint64_t Start = WordSize;
  if (!foundation::isRootClass(Facts->Superclass)) {
    std::optional<ClassLayout> Inherited = layoutOf(Facts->Superclass);
    if (!Inherited)
      return std::nullopt;
    Start = alignTo(Inherited->InstanceSize, WordSize);
  }
  return ClassLayout{Reference, Start, Start + *Facts->OwnSize};
}

std::optional<std::pair<uint64_t, ClassLayout>>
MethodTable::offsetIn(const GlobalVariable &Variable) const {
  StringRef Class = Variable.getName().drop_front(symbol::IvarOffset.size()).split('.').first;
  std::optional<ClassLayout> Layout = layoutOf(Class);
  if (!Layout || !factsOf(Class)->IvarOffsets.contains(Variable.getName()))
    return std::nullopt;
  return std::pair(Layout->Start + factsOf(Class)->IvarOffsets.lookup(Variable.getName()), *Layout);
}

} // namespace objcfast
