// The driver's only C++, because Clang's library has no interface for C.

extern "C" {
#include "command_line.h"
}

#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"

#if __has_include("clang/Options/Options.h")
#include "clang/Options/Options.h"
using namespace clang::options;
using clang::getDriverOptTable;
#else
#include "clang/Driver/Options.h"
using namespace clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

#include <err.h>

using namespace llvm;

bool expand_response_files(arguments *list, int count, char **given) {
  static BumpPtrAllocator strings;
  SmallVector<const char *> expanded(given, given + count);
  const bool has_file = any_of(expanded, [](const char *each) { return each[0] == '@'; });
  if (Error error =
          cl::ExpansionContext(strings, cl::TokenizeGNUCommandLine).expandResponseFiles(expanded))
    errx(EXIT_FAILURE, "%s", toString(std::move(error)).c_str());
  for (const char *argument : expanded)
    arguments_append(list, argument);
  return has_file;
}

namespace {

struct reader {
  command_line line = {};
  StringRef language = "none";

  void read_input(StringRef file) {
    const bool is_header = language == "none" ? is_contained({".h", ".hh", ".hpp", ".hxx", ".H"},
                                                             sys::path::extension(file))
                                              : language.contains("-header");
    line.has_linkable_input |= !is_header;
    line.names_static_runtime |= sys::path::filename(file) == "libobjc.a";
    line.names_static_root |= sys::path::filename(file) == "libobjcfast-root.a";
  }

  // Returns whether Clang should get the option as it was written.
  bool read(const opt::Arg &option) {
    switch (option.getOption().getID()) {
    case OPT_UNKNOWN:
      if (option.getSpelling() == "--no-plugin")
        line.omits_plugin = true;
      else if (option.getSpelling() == "--print-editor-flags")
        line.asks_for_editor_flags = true;
      else
        return true;
      return false;
    case OPT_framework:
      arguments_append(&line.frameworks, option.getValue());
      return false;
    case OPT__DASH_DASH:
      for (const char *file : option.getValues()) {
        read_input(file);
        arguments_append(&line.for_clang,
                         file[0] == '-' && file[1] ? ::format("./%s", file) : file);
      }
      return false;
    case OPT_INPUT:
      read_input(option.getValue());
      break;
    case OPT_x:
      language = option.getValue();
      break;
    case OPT_r:
      line.is_relocatable = true;
      break;
    case OPT_save_temps_EQ:
      line.saves_temporaries = true;
      break;
    case OPT_static:
    case OPT_static_pie:
      line.is_static = true;
      break;
    case OPT_nostdlib:
    case OPT_nodefaultlibs:
      line.omits_default_libraries = true;
      break;
    default:
      line.has_linkable_input |= option.getOption().hasFlag(LinkerInput);
    }
    return true;
  }
};

} // namespace

command_line command_line_read(const arguments *given) {
  const opt::InputArgList list(given->items, given->items + given->count);
  reader reader;
  for (unsigned next = 0; next < given->count;) {
    const unsigned first = next;
    if (!given->items[first][0]) { // Clang skips an empty argument.
      next++;
      continue;
    }
    const auto option = getDriverOptTable().ParseOneArg(list, next, opt::Visibility(ClangOption));
    // Clang reports the missing value, unless an argument of ours is there to be taken for it.
    if (!option)
      reader.line.has_linkable_input = false;
    if (!option || reader.read(*option))
      for (size_t i = first; i < next && i < given->count; i++)
        arguments_append(&reader.line.for_clang, given->items[i]);
  }
  return reader.line;
}
