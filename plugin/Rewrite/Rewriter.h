// Finds every send in a declaration, asks the rules about it, and makes the change. Nothing else
// in the plugin mutates the AST.
//
// The walk keeps its own stack, so no expression is too deep for it.

#pragma once

#include "Rewrite/Builder.h"
#include "Rewrite/Edits.h"
#include "Rewrite/Recorder.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Module;
} // namespace clang

namespace objcfast {

class Rewriter {
public:
  Rewriter(clang::ASTContext &Context, clang::ASTConsumer &CodeGen, Policy Allowed,
           bool KeepVerdicts, Findings &Found)
      : Context(Context), Build(Context, CodeGen), Notes(Context, Found, KeepVerdicts),
        Allowed(Allowed) {}

  /// Rewrites `D` and what is generated with it. Reading a precompiled header can re-enter this.
  void rewrite(clang::Decl &D);

  Edits &edits() { return Changes; }

private:
  class Walk;

  clang::ASTContext &Context;
  Builder Build;
  Recorder Notes;
  Edits Changes;
  Policy Allowed;
  llvm::DenseSet<const clang::Decl *> SeenFunctions;
  llvm::DenseSet<const clang::Module *> SeenModules;
  /// Global constants with changes inside. Clang emits such a block wherever it is first used.
  llvm::DenseSet<const clang::Decl *> ChangedConstants;
};

} // namespace objcfast
