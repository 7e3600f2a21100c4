// What the rewrite stage learns from the AST and hands to the stages that see only IR.

#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace objcfast {

/// What became of one send that a rule recognised.
struct Verdict {
  std::string File;
  unsigned Line;
  unsigned Column;
  std::string Selector;
  llvm::StringRef EntryPoint; ///< Empty if the send was kept.
  llvm::StringRef Reason;
};

struct Findings {
  std::vector<Verdict> Verdicts; ///< Filled only when remarks are asked for.
  bool WantsOptimizer = false, GeneratesProfile = false;
  std::string Profile;       ///< The path of the one to use, if any.
  llvm::StringRef KindOfLTO; ///< Empty without LTO.
};

} // namespace objcfast
