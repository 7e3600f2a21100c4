#include "Link/LinkSafety.h"

#include "Link/Cures.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// With no priority, an image is loaded after the constructors of earlier files, and under LTO
/// after all of them. Programs may use priorities from 101 up.
void loadBeforeConstructors(Module &M, GlobalVariable &Constructor) {
  Constructor.setSection(".init_array.100");
  // Under Clang's name, a file compiled without the plugin could replace it. The runtime ignores
  // the second call that such a file now makes.
  Constructor.setName(".objcfast_ctor");
  Constructor.setComdat(M.getOrInsertComdat(Constructor.getName()));
}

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

struct LinkSafetyPass : PassInfoMixin<LinkSafetyPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    GlobalVariable *Constructor = M.getNamedGlobal(".objc_ctor");
    if (!Constructor)
      return PreservedAnalyses::all();
    loadBeforeConstructors(M, *Constructor);
    keepSectionsThatMayEmpty(M);
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

} // namespace

void registerLinkSafety(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel) {
    Passes.addPass(SuperSendsPass());
    Passes.addPass(WeakClassesPass());
    Passes.addPass(IvarsPass());
    Passes.addPass(LinkSafetyPass());
  });
}

} // namespace objcfast
