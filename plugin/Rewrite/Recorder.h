// Notes down what the later stages need to know of each send.

#pragma once

#include "Findings.h"
#include "Rewrite/Rules.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ObjCMethodDecl;
} // namespace clang

namespace objcfast {

class Recorder {
public:
  Recorder(const clang::ASTContext &Context, Findings &Found, bool KeepVerdicts)
      : Context(Context), Found(Found), KeepVerdicts(KeepVerdicts) {}

  void record(const clang::ObjCMessageExpr &Send, const Decision &Choice);

private:
  void recordFacts(const clang::ObjCMethodDecl &Method);

  const clang::ASTContext &Context;
  Findings &Found;
  bool KeepVerdicts;
  llvm::DenseSet<const clang::ObjCMethodDecl *> SeenMethods;
};

} // namespace objcfast
