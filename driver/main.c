// objcfast-cc and objcfast-c++: run Clang with the plugin, headers and libraries of the prefix that
// holds this program. The user's arguments follow ours, so theirs win.
//
// The build defines CLANG_PATH, and ABI_FLAGS as a list of strings that each end in a comma.

#include "command_line.h"
#include "process.h"

static struct arguments complete(const struct command_line *line, const char *prefix) {
  const char *library_dir = format("%s/lib/objcfast", prefix);
  bool links = line->links && !line->is_relocatable;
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

  arguments_append_all(&list, line->for_clang.items);

  // After the user's own -B, which Clang then searches first.
  if (!line->omits_plugin && line->links)
    APPEND(&list, format("-B%s/linker", library_dir));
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
  bool used_response_file = arguments_append_expanded(&given, argc - 1, argv + 1);
  struct command_line line = command_line_read(&given);
  struct arguments completed = complete(&line, folder_above_program(2));
  hand_over(CLANG_PATH, &completed, used_response_file);
}
