// Notes down what the later stages need to know of each send.

#pragma once

#include "Rewrite/Findings.h"
#include "Rewrite/Rules.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <set>

namespace clang {
class ObjCMethodDecl;
} // namespace clang

namespace objcfast {

class Builder;

class Recorder {
public:
  Recorder(const clang::ASTContext &Context, Findings &Found, bool KeepVerdicts)
      : Context(Context), Found(Found), KeepVerdicts(KeepVerdicts) {}

  void record(const clang::ObjCMessageExpr &Send, const Decision &Choice);

  /// Leaves the hints in the IR, for the end of the file.
  void leaveMarkers(Builder &Build) const;

private:
  /// What all of this file's sends of one selector say. See Model/Attributes.h.
  struct Hints {
    llvm::StringRef Property;
    bool IsAtomic = false, IsFoundations = true, MayBeTagged = false;
    std::set<std::string> Declarers;
  };

  static void recordMethod(const clang::ObjCMethodDecl &Method, Hints &Known);

  const clang::ASTContext &Context;
  Findings &Found;
  bool KeepVerdicts;
  llvm::DenseSet<const clang::ObjCMethodDecl *> SeenMethods;
  std::map<std::string, Hints> BySelector;
};

} // namespace objcfast
