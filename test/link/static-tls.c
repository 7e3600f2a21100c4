// The runtime can be loaded late, after other libraries have taken most of the static TLS.
// UNSUPPORTED: sanitized-runtime
// RUN: %clang -DOTHER -fPIC -shared -ftls-model=initial-exec %s -o %t.other.so
// RUN: %clang %test_include %s -o %t
// RUN: %run %t %t.other.so %lib/libobjcfast-root.so
#ifdef OTHER
static _Thread_local char taken[1024];
char *use(void) { return taken; }
#else
#include <dlfcn.h>

#include "check.h"

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    if (!dlopen(argv[i], RTLD_NOW))
      FAIL("%s", dlerror());
}
#endif
