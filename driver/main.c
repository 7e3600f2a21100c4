// objcfast-cc and objcfast-c++: run Clang with the plugin, headers and libraries of the prefix that
// holds this program. The user's arguments follow ours, so theirs win.
//
// The build defines CLANG_PATH, and ABI_FLAGS as a list of strings that each end in a comma.

#include "command_line.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ADDED_ARGUMENTS = 48 };

static const char **command;
static size_t command_length;

static void append(const char *const *arguments) {
  for (; *arguments; arguments++)
    command[command_length++] = *arguments;
}

#define APPEND(...) append((const char *const[]){__VA_ARGS__, NULL})

static char *join(const char *first, const char *second) {
  char *result;
  if (asprintf(&result, "%s%s", first, second) < 0)
    err(EXIT_FAILURE, "cannot build the command line");
  return result;
}

static char *find_prefix(void) {
  char *path = realpath("/proc/self/exe", NULL);
  if (!path)
    err(EXIT_FAILURE, "cannot find its own folder through /proc/self/exe");
  for (int level = 0; level < 2 && strrchr(path, '/'); level++)
    *strrchr(path, '/') = 0;
  return path;
}

static bool is_no_plugin(const char *argument) { return strcmp(argument, "--no-plugin") == 0; }

static void append_compiler_flags(const char *prefix, char *const *arguments) {
  bool wants_plugin = true;
  for (; *arguments; arguments++)
    wants_plugin &= !is_no_plugin(*arguments);
  APPEND("--start-no-unused-arguments", ABI_FLAGS "-fobjc-runtime=gnustep-2.2", "-fblocks");
  APPEND("-isystem", join(prefix, "/include/objcfast"));
  if (wants_plugin)
    APPEND(join("-fplugin=", join(prefix, "/lib/objcfast/objcfast.so")));
  APPEND("--end-no-unused-arguments");
}

static void append_libraries(const char *library_dir, bool is_static) {
  // Last and only as needed, so that the program's own NSObject, or Foundation's, keeps it out.
  APPEND("-Wl,--push-state,--as-needed", "-lobjcfast-root", "-Wl,--pop-state", "-lobjc");
  if (!is_static)
    APPEND("-Xlinker", "-rpath", "-Xlinker", library_dir);
}

int main(int argc, char **argv) {
  command = calloc((size_t)argc + MAX_ADDED_ARGUMENTS, sizeof *command);
  if (!command)
    err(EXIT_FAILURE, "cannot build the command line");
  char *const *arguments = argv + 1;
  struct command_line line = command_line_read(arguments);
  bool links = line.has_linkable_input && !line.makes_no_image;
  bool links_runtime = links && !line.omits_default_libraries;
  const char *prefix = find_prefix();
  const char *library_dir = join(prefix, "/lib/objcfast");

  APPEND(CLANG_PATH);
  append_compiler_flags(prefix, arguments);
  // First, so that the user's own -lobjc finds ours before GCC's.
  if (links)
    APPEND("-L", library_dir);
  if (links_runtime)
    APPEND(join(library_dir, "/objcfast-start.o"));
  for (; *arguments; arguments++)
    if (!is_no_plugin(*arguments))
      APPEND(*arguments);
  if (links_runtime)
    append_libraries(library_dir, line.is_static);

  execv(CLANG_PATH, (char *const *)command);
  err(EXIT_FAILURE, "cannot run %s", CLANG_PATH);
}
