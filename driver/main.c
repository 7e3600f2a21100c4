// objcfast-cc and objcfast-c++: run Clang with the plugin, headers and libraries of the prefix that
// holds this program. The user's arguments follow ours, so theirs win.
//
// Clang decides whether a command links: it drops what we add and it does not use, in silence.
//
// The build defines CLANG_PATH, and ABI_FLAGS as a list of strings that each end in a comma.

#include "command_line.h"
#include "frameworks.h"
#include "process.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *prefix, *library_dir, *foundation;

// What a tool needs to read the source as the compiler does.
static void add_language_flags(struct arguments *list, const char *include_option) {
  APPEND(list, ABI_FLAGS "-fobjc-runtime=gnustep-2.2", "-fblocks");
  APPEND(list, format("%s%s/include/objcfast", include_option, prefix));
  APPEND(list, format("%s%s/foundation/include", include_option, library_dir));
}

static void add_plugin(struct arguments *list, const struct command_line *line) {
  APPEND(list, format("-fplugin=%s/objcfast.so", library_dir));
  // Clang then optimises in a step of its own, which loads pass plugins only.
  if (line->saves_temporaries)
    APPEND(list, format("-fpass-plugin=%s/objcfast-passes.so", library_dir));
}

static bool wants_runtime(const struct command_line *line) {
  return !line->is_relocatable && !line->omits_default_libraries;
}

static void add_before_inputs(struct arguments *list, const struct command_line *line) {
  // First, so that the user's own -lobjc finds ours before GCC's.
  APPEND(list, "-L", library_dir);
  if (!wants_runtime(line))
    return;
  APPEND(list, "-Xlinker", format("%s/objcfast-start.o", library_dir));
  // Ahead of any other library with _Block_copy, whose blocks would not retain what they capture.
  if (!line->names_static_runtime)
    APPEND(list, "-lobjc");
}

static void add_after_inputs(struct arguments *list, const struct command_line *line) {
  // After the user's own -B, which Clang then searches first.
  if (!line->omits_plugin)
    APPEND(list, format("-B%s/linker", library_dir));
  if (line->is_relocatable)
    return;
  if (line->is_static && line->frameworks.count)
    errx(EXIT_FAILURE, "error: a framework is a shared library, and cannot be linked statically");
  for (size_t i = 0; i < line->frameworks.count; i++)
    append_framework(list, line->frameworks.items[i], foundation);
  if (line->names_static_root)
    APPEND(list, "-Xlinker", format("--version-script=%s/root-version.map", library_dir));
  if (foundation)
    APPEND(list, format("-L%s/lib", foundation));
  if (!wants_runtime(line))
    return;
  // Only code that includes <objc/NSObject.h> needs the root library. GCD needs no flag on a Mac.
  APPEND(list, "-Wl,--push-state,--as-needed", "-lobjcfast-root");
  if (foundation && !line->is_static)
    APPEND(list, "-ldispatch");
  APPEND(list, "-Wl,--pop-state", "-lobjc");
  if (!line->is_static)
    APPEND(list, "-Xlinker", "-rpath", "-Xlinker", library_dir);
  if (foundation && !line->is_static)
    APPEND(list, "-Xlinker", "-rpath", "-Xlinker", format("%s/lib", foundation));
}

static struct arguments complete(const struct command_line *line) {
  struct arguments list = {0};
  APPEND(&list, "--start-no-unused-arguments");
  add_language_flags(&list, "-isystem");
  if (!line->omits_plugin)
    add_plugin(&list, line);
  // Our libraries alone would make Clang link.
  if (line->has_linkable_input)
    add_before_inputs(&list, line);
  APPEND(&list, "--end-no-unused-arguments");
  arguments_append_all(&list, line->for_clang.items);
  if (line->has_linkable_input) {
    APPEND(&list, "--start-no-unused-arguments");
    add_after_inputs(&list, line);
  }
  return list;
}

// CMake and Meson split the variable that takes these as a shell would.
static void print_editor_flags(void) {
  struct arguments flags = {0};
  add_language_flags(&flags, "-I"); // Meson drops an -isystem that the compiler has already.
  for (size_t i = 0; i < flags.count; i++) {
    for (const char *character = flags.items[i]; *character; character++)
      printf(strchr(" \t\"'\\$`&|;<>()*?[#", *character) ? "\\%c" : "%c", *character);
    putchar(i + 1 < flags.count ? ' ' : '\n');
  }
}

int main(int argc, char **argv) {
  prefix = folder_above_program(2);
  library_dir = format("%s/lib/objcfast", prefix);
  foundation = find_foundation(library_dir);

  struct arguments given = {0};
  bool used_response_file = expand_response_files(&given, argc - 1, argv + 1);
  struct command_line line = command_line_read(&given);
  if (line.asks_for_editor_flags) {
    print_editor_flags();
    return EXIT_SUCCESS;
  }
  struct arguments completed = complete(&line);
  hand_over(CLANG_PATH, &completed, used_response_file);
}
