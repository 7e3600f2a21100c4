#include "Rewrite/Options.h"

#include <array>

namespace objcfast {
namespace {

struct Option {
  const char *Spelling;
  bool Options::*Field;
  bool Value;
  const char *Description;
};

constexpr std::array<Option, 4> Table{{
    {"rules=all", &Options::ClangRulesOnly, false, "Apply every rewrite rule (the default)."},
    {"rules=clang", &Options::ClangRulesOnly, true,
     "Rewrite only the sends that Clang rewrites for gnustep-2.2."},
    {"no-inline", &Options::NoInline, true,
     "Inline nothing, so that calls into the runtime stay visible."},
    {"help", &Options::Help, true, "Print this list."},
}};

} // namespace

bool Options::apply(llvm::StringRef Spelling) {
  for (const Option &Known : Table) {
    if (Spelling == Known.Spelling) {
      this->*Known.Field = Known.Value;
      return true;
    }
  }
  return false;
}

std::string optionSpellings() {
  std::string List;
  for (const Option &Known : Table)
    List.append(List.empty() ? "" : ", ").append(Known.Spelling);
  return List;
}

std::string optionHelp() {
  std::string Help = "objcfast plugin options:\n";
  for (const Option &Known : Table) {
    Help.append("  -fplugin-arg-objcfast-").append(Known.Spelling);
    Help.append("\n      ").append(Known.Description).append("\n");
  }
  return Help;
}

} // namespace objcfast
