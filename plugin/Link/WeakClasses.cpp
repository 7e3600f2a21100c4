#include "Link/Cures.h"
#include "Model/ClassSymbols.h"
#include "Model/Markers.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// An image is loaded at priority 100.
constexpr int BeforeLoading = 99;

GlobalVariable *symbolOf(Module &M, StringRef Prefix, StringRef Class) {
  return M.getNamedGlobal((Prefix + Class).str());
}

/// Clang defines the weak reference strongly in each file that uses the class, and still names the
/// ordinary one in an alias or a send to super.
void useOnlyWeakReference(Module &M, GlobalVariable &Weak, StringRef Class) {
  Weak.setLinkage(GlobalValue::LinkOnceODRLinkage);
  Weak.setComdat(M.getOrInsertComdat(Weak.getName()));
  if (GlobalVariable *Strong = symbolOf(M, symbol::Reference, Class);
      Strong && Strong->isDeclaration())
    Strong->replaceAllUsesWith(&Weak);
}

void weakenImports(Module &M) {
  for (GlobalVariable &Global : M.globals()) {
    StringRef Name = Global.getName();
    if (!Global.isDeclaration() && Name.consume_front(symbol::WeakReference))
      useOnlyWeakReference(M, Global, Name);
    else if (Global.isDeclaration() && Name.consume_front(symbol::IvarOffset) &&
             symbolOf(M, symbol::WeakReference, Name.split('.').first))
      Global.setLinkage(GlobalValue::ExternalWeakLinkage);
  }
}

Value *nilUnlessAncestorsExist(IRBuilder<> &Builder, Value *Class, const Marker &Lineage) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  for (const std::string &Ancestor : Lineage.Details)
    Class = Builder.CreateSelect(Builder.CreateIsNotNull(symbolOf(M, symbol::Class, Ancestor)),
                                 Class, Constant::getNullValue(Class->getType()));
  return Class;
}

/// The optimiser takes what is loaded from an ordinary class reference to be a class.
void testBeforeUse(GlobalVariable &Reference, const Marker &Lineage) {
  for (User *Reader : Reference.users()) {
    auto *Load = dyn_cast<LoadInst>(Reader);
    if (!Load)
      continue;
    const SmallVector<Use *> Uses(make_pointer_range(Load->uses()));
    IRBuilder<> Builder(Load->getNextNode());
    Value *Tested = nilUnlessAncestorsExist(Builder, Load, Lineage);
    for (Use *Each : Uses)
      Each->set(Tested);
  }
}

/// The runtime would take a class whose superclass is null for a root class.
void withdrawBeforeLoading(Module &M, const Marker &Lineage) {
  Function *Withdraw = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, 0, ".objcfast_withdraw_" + Lineage.Subject, &M);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Withdraw));
  for (StringRef Prefix : {symbol::LoadEntry, symbol::Reference}) {
    GlobalVariable *Entry = symbolOf(M, Prefix, Lineage.Subject);
    Builder.CreateStore(nilUnlessAncestorsExist(Builder, Entry->getInitializer(), Lineage), Entry);
  }
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, Withdraw, BeforeLoading);
}

} // namespace

PreservedAnalyses WeakClassesPass::run(Module &M, ModuleAnalysisManager &) {
  weakenImports(M);
  for (const Marker &Lineage : takeMarkers(M, marker::WeakAncestors)) {
    for (StringRef Prefix : {symbol::Reference, symbol::WeakReference})
      if (GlobalVariable *Reference = symbolOf(M, Prefix, Lineage.Subject))
        testBeforeUse(*Reference, Lineage);
    if (symbolOf(M, symbol::LoadEntry, Lineage.Subject))
      withdrawBeforeLoading(M, Lineage);
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
