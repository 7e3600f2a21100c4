#include "Model/MethodTable.h"

#include "Model/ClassSymbols.h"
#include "Model/Foundation.h"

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

StringRef selectorField(const Value *Record, unsigned Index) {
  const auto *Variable = dyn_cast<GlobalVariable>(Record);
  return Variable && Variable->getSection() == "__objc_selectors" ? text(field(Variable, Index))
                                                                  : "";
}

/// Whether the runtime puts the class's ivars straight after its superclass's last word.
bool hasSimpleIvars(const GlobalVariable &Class) {
  const auto *Array = dyn_cast_or_null<ConstantArray>(field(field(&Class, IvarList), Ivars));
  return !Array || all_of(Array->operands(), [](const Use &Each) {
    const auto *Ivar = cast<Constant>(Each.get());
    const auto *Offset = dyn_cast<GlobalVariable>(Ivar->getAggregateElement(OffsetVariable));
    uint64_t Bits = cast<ConstantInt>(Ivar->getAggregateElement(Flags))->getZExtValue();
    return Offset && Offset->hasInitializer() &&
           !cast<ConstantInt>(Offset->getInitializer())->isNegative() &&
           (Bits >> AlignmentShift & AlignmentMask) <= Log2_64(WordSize);
  });
}

} // namespace

StringRef selectorName(const Value *Record) { return selectorField(Record, 0); }
StringRef selectorTypes(const Value *Record) { return selectorField(Record, 1); }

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
        Superclasses[Name] = Parent;
      readList(field(&Global, ClassMethodList), {Name, false}, false);
      readList(field(field(&Global, Isa), ClassMethodList), {Name, true}, false);
    }
  }
}

void MethodTable::readList(Constant *List, ClassSide Owner, bool IsInCategory) {
  const auto *Array = dyn_cast_or_null<ConstantArray>(field(List, Entries));
  if (!Array)
    return;
  for (const Use &Operand : Array->operands()) {
    const auto *Entry = cast<Constant>(Operand.get());
    auto *Body = dyn_cast_or_null<Function>(Entry->getAggregateElement(Imp));
    auto *Record = dyn_cast_or_null<GlobalVariable>(Entry->getAggregateElement(SelectorRecord));
    if (!Body || Body->isDeclaration() || !Record)
      continue;
    const Method *Added = &Methods.emplace_back(
        Method{Owner, Record, Body, cast<GlobalVariable>(List), IsInCategory});
    ByName[selectorName(Record)].push_back(Added);
    ByBody[Body] = Added;
    const Method *&Winner = ByOwner[{Owner.Name, selectorName(Record), Owner.IsMeta}];
    if (!Winner || IsInCategory)
      Winner = Added;
  }
}

ArrayRef<const Method *> MethodTable::named(StringRef Selector) const {
  auto Found = ByName.find(Selector);
  return Found == ByName.end() ? ArrayRef<const Method *>() : ArrayRef(Found->second);
}

const Method *MethodTable::resolve(ClassSide Class, StringRef Selector) const {
  for (StringRef Name = Class.Name; !Name.empty(); Name = Superclasses.lookup(Name))
    if (const Method *Found = ByOwner.lookup({Name, Selector, Class.IsMeta}))
      return Found;
  return nullptr;
}

bool MethodTable::descendsFrom(StringRef Class, StringRef Ancestor) const {
  for (; !Class.empty(); Class = Superclasses.lookup(Class))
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
  GlobalVariable *Defined = M.getNamedGlobal((symbol::Class + Class).str());
  GlobalVariable *Reference = M.getNamedGlobal((symbol::Reference + Class).str());
  StringRef Parent = superclassOf(Class);
  if (Parent.empty() || !Reference || !hasSimpleIvars(*Defined))
    return std::nullopt;
  uint64_t Start = WordSize;
  if (!foundation::isRootClass(Parent)) {
    std::optional<ClassLayout> Inherited = layoutOf(Parent);
    if (!Inherited)
      return std::nullopt;
    Start = alignTo(Inherited->InstanceSize, WordSize);
  }
  // Clang emits the negated size of the class's own ivars.
  return ClassLayout{Reference, Start,
                     Start - cast<ConstantInt>(field(Defined, Size))->getSExtValue()};
}

} // namespace objcfast
