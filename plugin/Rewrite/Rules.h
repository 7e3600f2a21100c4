// The rewrite rules. A rule only decides: it changes nothing, and a refusal carries the reason
// that the remark prints.

#pragma once

#include "Rewrite/EntryPoints.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class ASTContext;
class ObjCMessageExpr;
} // namespace clang

namespace objcfast {

/// What the user allows.
struct Policy {
  bool ClangRulesOnly = false;
  bool ConvertMessages = true; ///< Cleared by -fno-objc-convert-messages-to-runtime-calls.
  bool OptedOut = false;
};

struct Decision {
  const EntryPoint *Entry = nullptr; ///< Null if the send stays.
  /// The send whose receiver the entry point takes: the inner one of [[X alloc] init].
  const clang::ObjCMessageExpr *FirstSend = nullptr;
  llvm::StringRef Reason; ///< Empty if no rule recognises the send.

  static Decision notMine() { return {}; }
  static Decision keep(llvm::StringRef Reason) { return {nullptr, nullptr, Reason}; }
  static Decision call(const EntryPoint &Entry, const clang::ObjCMessageExpr &FirstSend) {
    return {&Entry, &FirstSend, {}};
  }

  [[nodiscard]] bool isMine() const { return Entry || !Reason.empty(); }
};

Decision decide(const clang::ObjCMessageExpr &Send, const clang::ASTContext &Context,
                const Policy &Allowed);

bool isSentToSuper(const clang::ObjCMessageExpr &Send);

/// Whether the selector is exactly `alloc`.
bool isAlloc(const clang::ObjCMessageExpr &Send);

} // namespace objcfast
