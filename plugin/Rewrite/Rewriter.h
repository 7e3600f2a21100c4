// Walks a declaration: asks the rules about every send and makes the change, and shows each node to
// the cures for selectors and classes.
//
// The walk keeps its own stack, so no expression is too deep for it.

#pragma once

#include "Rewrite/Builder.h"
#include "Rewrite/ClassCures.h"
#include "Rewrite/Edits.h"
#include "Rewrite/Recorder.h"
#include "Rewrite/Selectors.h"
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
        Selectors(Context, Build, Changes), Cures(Context, Build, Changes), Allowed(Allowed) {}

  /// Rewrites `D` and what is generated with it. Reading a precompiled header can re-enter this.
  void rewrite(clang::Decl &D);

  /// The code that was held back is generated next.
  void finish() {
    Cures.finish();
    Notes.leaveMarkers(Build);
  }

  Edits &edits() { return Changes; }

private:
  class Walk;

  clang::ASTContext &Context;
  Builder Build;
  Recorder Notes;
  Edits Changes;
  SelectorRewriter Selectors;
  ClassCures Cures;
  Policy Allowed;
  llvm::DenseSet<const clang::Decl *> SeenFunctions;
  llvm::DenseSet<const clang::Module *> SeenModules;
  /// Global constants with changes inside. Clang emits such a block wherever it is first used.
  llvm::DenseSet<const clang::Decl *> ChangedConstants;
};

} // namespace objcfast
