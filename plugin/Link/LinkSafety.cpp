#include "Link/LinkSafety.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// The load function names the bounds of each section, which a linker defines only for a section
/// that exists. Clang leaves out its null entry where the file has a real one, but the optimiser or
/// --gc-sections may discard that one. An empty, retained piece keeps the section.
void keepSectionsThatMayEmpty(Module &M) {
  StringSet<> Sections;
  for (const GlobalVariable &Entry : M.globals())
    if (Entry.getSection().starts_with("__objc_"))
      Sections.insert(Entry.getSection());

  SmallVector<GlobalValue *> Retained;
  collectUsedGlobalVariables(M, Retained, /*CompilerUsed=*/false);
  for (const GlobalValue *Entry : Retained)
    Sections.erase(Entry->getSection());

  SmallVector<StringRef> Names(Sections.keys());
  sort(Names);
  auto *Nothing = ConstantAggregateZero::get(ArrayType::get(Type::getInt8Ty(M.getContext()), 0));
  for (StringRef Name : Names) {
    auto *Piece = new GlobalVariable(M, Nothing->getType(), /*isConstant=*/false,
                                     GlobalValue::PrivateLinkage, Nothing, ".objcfast_keep");
    Piece->setSection(Name);
    Piece->setAlignment(Align(1));
    appendToUsed(M, Piece);
  }
}

/// Clang defines the reference to a weak_import class strongly in each file that uses the class.
void mergeWeakClassReferences(Module &M) {
  for (GlobalVariable &Reference : M.globals()) {
    if (Reference.isDeclaration() || !Reference.getName().starts_with("._OBJC_WEAK_REF_CLASS_"))
      continue;
    Reference.setLinkage(GlobalValue::LinkOnceODRLinkage);
    Reference.setComdat(M.getOrInsertComdat(Reference.getName()));
  }
}

struct LinkSafetyPass : PassInfoMixin<LinkSafetyPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    GlobalVariable *Constructor = M.getNamedGlobal(".objc_ctor");
    if (!Constructor)
      return PreservedAnalyses::all();
    // Without a priority, it follows C++ initialisers under LTO. Programs may use 101 and above.
    Constructor->setSection(".init_array.100");
    keepSectionsThatMayEmpty(M);
    mergeWeakClassReferences(M);
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

} // namespace

void registerLinkSafety(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { Passes.addPass(LinkSafetyPass()); });
}

} // namespace objcfast
