// objcfast-cc and objcfast-c++: run Clang with the plugin, headers and libraries of the prefix that
// holds this program. The user's arguments follow ours, so theirs win.
//
// The build defines CLANG_PATH, and ABI_FLAGS as a list of strings that each end in a comma.

#include "command_line.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void append_all(struct arguments *list, const char *const *arguments) {
  for (; arguments && *arguments; arguments++)
    arguments_append(list, *arguments);
}

#define APPEND(list, ...) append_all(list, (const char *const[]){__VA_ARGS__, NULL})

static const char *find_prefix(void) {
  char *path = realpath("/proc/self/exe", NULL);
  if (!path)
    err(EXIT_FAILURE, "cannot find its own folder through /proc/self/exe");
  for (int level = 0; level < 2 && strrchr(path, '/'); level++)
    *strrchr(path, '/') = 0;
  return path;
}

static struct arguments complete(const struct command_line *line, const char *prefix) {
  const char *library_dir = format("%s/lib/objcfast", prefix);
  bool links = line->has_linkable_input && !line->makes_no_image;
  bool links_runtime = links && !line->omits_default_libraries;
  struct arguments list = {0};

  APPEND(&list, "--start-no-unused-arguments", ABI_FLAGS "-fobjc-runtime=gnustep-2.2", "-fblocks");
  APPEND(&list, "-isystem", format("%s/include/objcfast", prefix));
  if (!line->omits_plugin)
    APPEND(&list, format("-fplugin=%s/objcfast.so", library_dir));
  // Clang then optimises in a step of its own, which loads pass plugins only.
  if (!line->omits_plugin && line->saves_temporaries)
    APPEND(&list, format("-fpass-plugin=%s/objcfast-passes.so", library_dir));
  APPEND(&list, "--end-no-unused-arguments");
  // First, so that the user's own -lobjc finds ours before GCC's.
  if (links)
    APPEND(&list, "-L", library_dir);
  if (links_runtime)
    APPEND(&list, format("%s/objcfast-start.o", library_dir));
  // Ahead of any other library with _Block_copy, whose blocks would not retain what they capture.
  if (links_runtime && !line->names_static_runtime)
    APPEND(&list, "-lobjc");

  append_all(&list, line->for_clang.items);

  // Only code that includes <objc/NSObject.h> needs the root library.
  if (links_runtime)
    APPEND(&list, "-Wl,--push-state,--as-needed", "-lobjcfast-root", "-Wl,--pop-state", "-lobjc");
  if (links && line->names_static_root)
    APPEND(&list, "-Xlinker", format("--version-script=%s/root-version.map", library_dir));
  if (links_runtime && !line->is_static)
    APPEND(&list, "-Xlinker", "-rpath", "-Xlinker", library_dir);
  return list;
}

int main(int argc, char **argv) {
  struct arguments given = {0};
  bool used_response_file = false;
  for (int i = 1; i < argc; i++)
    used_response_file |= arguments_append_expanded(&given, argv[i]);
  struct command_line line = command_line_read(&given);
  struct arguments completed = complete(&line, find_prefix());

  struct arguments command = {0};
  APPEND(&command, CLANG_PATH);
  // What came in a response file may be more than the kernel takes as arguments.
  if (used_response_file)
    APPEND(&command, arguments_as_response_file(&completed));
  else
    append_all(&command, completed.items);
  execv(CLANG_PATH, (char *const *)command.items);
  err(EXIT_FAILURE, "cannot run %s", CLANG_PATH);
}
