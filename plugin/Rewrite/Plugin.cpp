// The plugin's registration: checks the command line, then attaches both stages to a compilation.
//
//   clang -fobjc-runtime=gnustep-2.2 -fplugin=objcfast.so -c file.m

#include "Model/Markers.h"
#include "Pipeline/Passes.h"
#include "Rewrite/Consumers.h"
#include "Rewrite/Options.h"
#include "Rewrite/VerdictRemarks.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objcfast {
namespace {

/// Only a pass can report the verdicts.
struct VerdictPass : llvm::PassInfoMixin<VerdictPass> {
  std::shared_ptr<const Findings> Found;

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) const {
    emitRemarks(M, Found->Verdicts);
    return llvm::PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

void attachPasses(CodeGenOptions &CodeGen, const std::shared_ptr<const Findings> &Found) {
  const bool HasPassPlugin = llvm::any_of(CodeGen.PassPlugins, [](StringRef Path) {
    return llvm::sys::path::filename(Path) == "objcfast-passes.so";
  });
  // -save-temps leaves the passes to a later step, which only a pass plugin can join.
  if (!HasPassPlugin && !CodeGen.SaveTempsFilePrefix.empty())
    CodeGen.DisableLLVMPasses = false;
  CodeGen.PassBuilderCallbacks.emplace_back([=](llvm::PassBuilder &Builder) {
    Builder.registerPipelineStartEPCallback(
        [=](llvm::ModulePassManager &Passes, llvm::OptimizationLevel) {
          Passes.addPass(VerdictPass{{}, Found});
        });
    if (!HasPassPlugin)
      registerPasses(Builder);
  });
}

template <unsigned N>
DiagnosticBuilder reportError(const CompilerInstance &Compiler, const char (&Format)[N]) {
  DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  return Diagnostics.Report(Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, Format));
}

bool checkPlatform(const CompilerInstance &Compiler) {
  const llvm::Triple &Target = Compiler.getTarget().getTriple();
  const bool KnownProcessor =
      Target.getArch() == llvm::Triple::x86_64 || Target.getArch() == llvm::Triple::aarch64;
  if (!KnownProcessor || !Target.isOSLinux() ||
      Compiler.getTarget().getPointerWidth(LangAS::Default) != 64) {
    reportError(Compiler, "objcfast does not support the target '%0'; pass "
                          "--target=x86_64-linux-gnu or --target=aarch64-linux-gnu")
        << Target.str();
    return false;
  }
  const ObjCRuntime &Runtime = Compiler.getLangOpts().ObjCRuntime;
  if (Runtime.getKind() != ObjCRuntime::GNUstep || Runtime.getVersion().getMajor() != 2) {
    reportError(Compiler, "objcfast does not support the Objective-C runtime '%0'; pass "
                          "-fobjc-runtime=gnustep-2.2 or -fobjc-runtime=gnustep-2.0")
        << Runtime.getAsString();
    return false;
  }
  return true;
}

/// Precompiled headers and modules are stored as written, and rewritten where they are used.
bool generatesCode(const CompilerInstance &Compiler) {
  return llvm::is_contained({frontend::EmitAssembly, frontend::EmitBC, frontend::EmitLLVM,
                             frontend::EmitLLVMOnly, frontend::EmitCodeGenOnly, frontend::EmitObj},
                            Compiler.getFrontendOpts().ProgramAction);
}

bool wantsRemarks(const CodeGenOptions &CodeGen) {
  return CodeGen.OptimizationRemark.hasValidPattern() ||
         CodeGen.OptimizationRemarkMissed.hasValidPattern() || !CodeGen.OptRecordFile.empty();
}

/// An action can add one consumer, so the first action leaves its other one here for the second.
thread_local std::unique_ptr<ASTConsumer> PendingRestorer;

class RewriteAction final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler, const std::vector<std::string> &Args) override {
    for (const std::string &Arg : Args) {
      if (!Chosen.apply(Arg)) {
        reportError(Compiler, "unknown option '-fplugin-arg-objcfast-%0'; objcfast has: %1")
            << Arg << optionSpellings();
        return false;
      }
    }
    if (Chosen.Help)
      llvm::outs() << optionHelp();
    return (!Compiler.getLangOpts().ObjC || checkPlatform(Compiler)) && generatesCode(Compiler);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
    Policy Allowed;
    Allowed.ClangRulesOnly = Chosen.ClangRulesOnly;
    Allowed.ConvertMessages = CodeGen.ObjCConvertMessagesToRuntimeCalls;
    // Under gnustep-2.2, Clang would rewrite the sends that the rules refuse.
    CodeGen.ObjCConvertMessagesToRuntimeCalls = false;

    auto Found = std::make_shared<Findings>();
    if (Compiler.getLangOpts().ObjC) { // In C and C++, only uses of selectors are rewritten.
      Found->WantsOptimizer =
          !Chosen.NoInline && CodeGen.OptimizationLevel && !CodeGen.OptimizeSize;
      Found->GeneratesProfile = CodeGen.hasProfileClangInstr() || CodeGen.hasProfileIRInstr();
      Found->Profile = CodeGen.ProfileInstrumentUsePath;
      // LLVM crashes when it prints a summary that asks for what ThinLTO is to import.
      bool PrintsIR = Compiler.getFrontendOpts().ProgramAction == frontend::EmitLLVM;
      if (CodeGen.PrepareForLTO)
        Found->KindOfLTO = CodeGen.PrepareForThinLTO && !PrintsIR ? marker::Thin : marker::Full;
      attachPasses(CodeGen, Found);
    }
    RewriteConsumers Consumers =
        makeRewriteConsumers({Allowed, wantsRemarks(CodeGen),
                              [&Compiler]() -> ASTConsumer & { return Compiler.getASTConsumer(); }},
                             Found);
    PendingRestorer = std::move(Consumers.AfterCodeGen);
    return std::move(Consumers.BeforeCodeGen);
  }

  Options Chosen;
};

class RestoreAction final : public PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return PendingRestorer != nullptr;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::move(PendingRestorer);
  }
};

// Clang creates the actions in this order.
const FrontendPluginRegistry::Add<RewriteAction> Rewrite("objcfast",
                                                         "rewrite and inline Objective-C sends");
const FrontendPluginRegistry::Add<RestoreAction> Restore("objcfast-restore",
                                                         "restore the AST after code generation");

} // namespace
} // namespace objcfast
