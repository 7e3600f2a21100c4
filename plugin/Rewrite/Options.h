// The plugin's options, given as -fplugin-arg-objcfast-NAME[=VALUE].

#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace objcfast {

struct Options {
  bool ClangRulesOnly = false;
  bool NoInline = false;
  bool Help = false;

  /// Applies one NAME[=VALUE]. Returns false if there is no such option.
  bool apply(llvm::StringRef Spelling);
};

/// Every spelling, separated by commas.
std::string optionSpellings();

/// What the `help` option prints.
std::string optionHelp();

} // namespace objcfast
