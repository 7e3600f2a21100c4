#include "frameworks.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct framework {
  const char *name;
  const char *libraries[3]; // Its own, and then those that it rests on.
  const char *script_options;
} FRAMEWORKS[] = {
    {"Foundation", {"gnustep-base"}, ""},
    {"AppKit", {"gnustep-gui", "gnustep-base"}, " --appkit"},
    {"Cocoa", {"gnustep-gui", "gnustep-base"}, " --appkit"},
    {0},
};

static bool exists(const char *path) { return access(path, F_OK) == 0; }

const char *find_foundation(const char *library_dir) {
  const char *folder = format("%s/foundation", library_dir);
  return exists(folder) ? folder : NULL;
}

static const struct framework *find_framework(const char *name) {
  const char *known = NULL;
  for (const struct framework *each = FRAMEWORKS; each->name; each++) {
    if (strcmp(each->name, name) == 0)
      return each;
    known = known ? format("%s, %s", known, each->name) : each->name;
  }
  errx(EXIT_FAILURE, "error: unknown framework '%s'; objcfast has: %s", name, known);
}

void append_framework(struct arguments *list, const char *name, const char *foundation) {
  const struct framework *framework = find_framework(name);
  if (!foundation || !exists(format("%s/lib/lib%s.so", foundation, framework->libraries[0])))
    errx(EXIT_FAILURE, "error: %s is not built yet: run objcfast's scripts/foundation%s", name,
         framework->script_options);
  for (const char *const *library = framework->libraries; *library; library++)
    APPEND(list, format("-l%s", *library));
}
