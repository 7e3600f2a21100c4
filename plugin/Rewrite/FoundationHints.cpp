// Says where Foundation comes from, after Clang's errors for code that needs it and lacks it.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace objcfast {
namespace {

template <unsigned N>
DiagnosticBuilder note(DiagnosticsEngine &Diagnostics, const char (&Format)[N]) {
  return Diagnostics.Report(Diagnostics.getCustomDiagID(DiagnosticsEngine::Note, Format));
}

class MissingHeaders final : public PPCallbacks {
public:
  explicit MissingHeaders(DiagnosticsEngine &Diagnostics) : Diagnostics(Diagnostics) {}

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File || Diagnostics.hasFatalErrorOccurred())
      return;
    const char *Options = llvm::StringSwitch<const char *>(Name)
                              .Case("Foundation/Foundation.h", "")
                              .Case("dispatch/dispatch.h", "")
                              .Case("AppKit/AppKit.h", " --appkit")
                              .Case("Cocoa/Cocoa.h", " --appkit")
                              .Default(nullptr);
    if (Options)
      note(Diagnostics, "run objcfast's scripts/foundation%0 once to get <%1>") << Options << Name;
  }

  DiagnosticsEngine &Diagnostics;
};

class MissingClasses final : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
    if (!Diagnostics.hasErrorOccurred() || Diagnostics.hasFatalErrorOccurred())
      return;
    for (StringRef Name : {"NSArray", "NSDictionary", "NSNumber"}) {
      // Clang knows the name only if the file has it, or has a literal of that class.
      const auto Known = Context.Idents.find(Name);
      if (Known != Context.Idents.end() &&
          Context.getTranslationUnitDecl()->lookup(Known->second).empty()) {
        Diagnostics.setLastDiagnosticIgnored(false); // Or it would go with a silenced warning.
        note(Diagnostics, "%0 is in Foundation: run objcfast's scripts/foundation once, and import "
                          "<Foundation/Foundation.h> in place of <objc/NSObject.h>")
            << Name;
        return;
      }
    }
  }
};

class HintAction final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<MissingHeaders>(Compiler.getDiagnostics()));
    return Compiler.getLangOpts().ObjC ? std::make_unique<MissingClasses>()
                                       : std::make_unique<ASTConsumer>();
  }
};

const FrontendPluginRegistry::Add<HintAction> Hints("objcfast-hints",
                                                    "say how to get Foundation when it is missing");

} // namespace
} // namespace objcfast
