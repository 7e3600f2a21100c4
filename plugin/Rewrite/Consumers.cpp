#include "Rewrite/Consumers.h"

#include "Rewrite/Rewriter.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/Diagnostic.h"

using namespace clang;

namespace objcfast {
namespace {

class RewritingConsumer final : public ASTConsumer {
public:
  RewritingConsumer(RewriteSettings Settings, std::shared_ptr<Findings> Found)
      : Settings(std::move(Settings)), Found(std::move(Found)) {}

  void Initialize(ASTContext &NewContext) override { Context = &NewContext; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    ++Depth;
    rewriteInlineMembers();
    for (Decl *D : Group)
      rewriteOrPostpone(*D);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override {
    ++Depth;
    rewrite(*Variable);
  }

  // The code generator also holds these back until the next top-level declaration.
  void HandleInlineFunctionDefinition(FunctionDecl *Member) override {
    InlineMembers.push_back(Member);
  }

  void HandleTranslationUnit(ASTContext &) override {
    ++Depth; // Sema has finished, so nothing is restored from here on.
    Finished = true;
    rewriter().edits().redoAll();
    rewriteInlineMembers();
    for (FunctionDecl *Function : Precompiled)
      if (Function->isUsed())
        rewrite(*Function);
    rewriter().finish();
  }

  /// Called when the code generator has seen what one of the handlers above was given.
  void restore() {
    if (--Depth == 0)
      rewriter().edits().undo();
  }

private:
  Rewriter &rewriter() {
    if (!Rewrite)
      Rewrite = std::make_unique<Rewriter>(*Context, Settings.AllConsumers(), Settings.Allowed,
                                           Settings.KeepVerdicts, *Found);
    return *Rewrite;
  }

  void rewrite(Decl &D) {
    if (mayHaveWork() && !Context->getDiagnostics().hasErrorOccurred())
      rewriter().rewrite(D);
  }

  /// In C and C++ only selectors are rewritten, and most files never declare SEL.
  bool mayHaveWork() {
    if (!KnowsSelectors) {
      const IdentifierInfo &Tag = Context->Idents.get(SelectorTag);
      KnowsSelectors = Context->getLangOpts().ObjC || Tag.getFETokenInfo() || Tag.isFromAST();
    }
    return KnowsSelectors;
  }

  void rewriteInlineMembers() {
    for (FunctionDecl *Member : std::exchange(InlineMembers, {}))
      rewrite(*Member);
  }

  /// A precompiled function's body is read only on demand, and an unused one should stay unread.
  void rewriteOrPostpone(Decl &D) {
    auto *Function = dyn_cast<FunctionDecl>(&D);
    if (Function && Function->isFromASTFile() && !Finished && !Context->DeclMustBeEmitted(Function))
      Precompiled.push_back(Function);
    else
      rewrite(D);
  }

  RewriteSettings Settings;
  std::shared_ptr<Findings> Found;
  ASTContext *Context = nullptr;
  std::unique_ptr<Rewriter> Rewrite;
  std::vector<FunctionDecl *> InlineMembers;
  std::vector<FunctionDecl *> Precompiled;
  unsigned Depth = 0; ///< Handlers nest when the code generator reads a precompiled header.
  bool Finished = false;
  bool KnowsSelectors = false;
};

class RestoringConsumer final : public ASTConsumer {
public:
  explicit RestoringConsumer(RewritingConsumer &Rewriting) : Rewriting(Rewriting) {}

  bool HandleTopLevelDecl(DeclGroupRef) override {
    Rewriting.restore();
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *) override { Rewriting.restore(); }

private:
  RewritingConsumer &Rewriting;
};

} // namespace

RewriteConsumers makeRewriteConsumers(RewriteSettings Settings, std::shared_ptr<Findings> Found) {
  auto Before = std::make_unique<RewritingConsumer>(std::move(Settings), std::move(Found));
  auto After = std::make_unique<RestoringConsumer>(*Before);
  return {std::move(Before), std::move(After)};
}

} // namespace objcfast
