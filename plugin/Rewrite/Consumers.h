// Runs the rewriter in step with the code generator.
//
// Clang hands each declaration to three consumers in turn. The first rewrites it, the second
// generates code, and the third restores the AST for Sema. Code that is generated only at the end
// of the file, such as inline functions, finds all changes made again.

#pragma once

#include "Rewrite/Findings.h"
#include "Rewrite/Rules.h"
#include "clang/AST/ASTConsumer.h"
#include <functional>
#include <memory>

namespace objcfast {

struct RewriteConsumers {
  std::unique_ptr<clang::ASTConsumer> BeforeCodeGen;
  std::unique_ptr<clang::ASTConsumer> AfterCodeGen;
};

struct RewriteSettings {
  Policy Allowed;
  bool KeepVerdicts;
  /// The consumer that feeds all three, which does not exist until they do.
  std::function<clang::ASTConsumer &()> AllConsumers;
};

RewriteConsumers makeRewriteConsumers(RewriteSettings Settings, std::shared_ptr<Findings> Found);

} // namespace objcfast
