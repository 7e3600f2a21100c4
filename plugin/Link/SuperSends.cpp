#include "Link/Cures.h"
#include "Model/ClassSymbols.h"
#include "Model/Markers.h"
#include "Model/Send.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned SuperclassField = 1;

using ClassesOfMethods = DenseMap<const Value *, StringRef>;

/// A block or a lambda belongs to the nearest method that refers to it.
StringRef classAround(const Function &Sender, const ClassesOfMethods &Classes) {
  SmallSetVector<const Value *, 8> Reached;
  Reached.insert(&Sender);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (StringRef Class = Classes.lookup(Reached[Next]); !Class.empty())
      return Class;
    for (const User *Referrer : Reached[Next]->users()) {
      const auto *InCode = dyn_cast<Instruction>(Referrer);
      Reached.insert(InCode ? InCode->getFunction() : Referrer);
    }
  }
  return "";
}

/// The load of the class reference from which the lookup's objc_super is filled.
LoadInst *loadOfSuperclass(CallBase &Lookup) {
  for (User *Field : Lookup.getArgOperand(0)->users()) {
    auto *Address = dyn_cast<GetElementPtrInst>(Field);
    if (!Address || Address->hasAllZeroIndices())
      continue;
    auto *Load = cast<LoadInst>(cast<StoreInst>(Address->user_back())->getValueOperand());
    // A class method goes on to load the isa.
    auto *Earlier = dyn_cast<LoadInst>(Load->getPointerOperand());
    return Earlier ? Earlier : Load;
  }
  return nullptr;
}

void loadFromOwnClass(LoadInst &Load, StringRef ClassName) {
  Module &M = *Load.getModule();
  IRBuilder<> Builder(&Load);
  const std::string Name = (symbol::Class + ClassName).str();
  GlobalVariable *Class = M.getNamedGlobal(Name);
  // A category needs no symbol of its class, which may be private to an executable, or made at run
  // time. Without one, the superclass is the declared one.
  if (!Class)
    Class = new GlobalVariable(M, Builder.getPtrTy(), /*isConstant=*/false,
                               GlobalValue::ExternalWeakLinkage, nullptr, Name);
  Value *Field = Builder.CreateConstGEP1_32(Builder.getPtrTy(), Class, SuperclassField);
  if (Class->hasExternalWeakLinkage())
    Field = Builder.CreateSelect(Builder.CreateIsNotNull(Class), Field, Load.getPointerOperand());
  Load.setOperand(LoadInst::getPointerOperandIndex(), Field);
}

} // namespace

PreservedAnalyses SuperSendsPass::run(Module &M, ModuleAnalysisManager &) {
  const std::vector<Marker> Markers = takeMarkers(M, marker::Methods);
  if (Markers.empty())
    return PreservedAnalyses::all();
  ClassesOfMethods Classes;
  for (const Marker &Each : Markers)
    for (const std::string &Symbol : Each.Details)
      if (const Function *Method = M.getFunction(Symbol))
        Classes[Method] = Each.Subject;

  if (Function *LookUp = M.getFunction("objc_msg_lookup_super")) {
    for (User *Caller : LookUp->users()) {
      auto *Lookup = dyn_cast<CallBase>(Caller);
      LoadInst *Load = Lookup && Lookup->getCalledOperand() == LookUp && isLookupForSend(*Lookup)
                           ? loadOfSuperclass(*Lookup)
                           : nullptr;
      if (StringRef Class = Load ? classAround(*Load->getFunction(), Classes) : ""; !Class.empty())
        loadFromOwnClass(*Load, Class);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
