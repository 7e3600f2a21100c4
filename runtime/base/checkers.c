#include "base/checkers.h"

#include <stdlib.h>
#include <string.h>

bool under_memory_checker(void) {
  // Valgrind replaces malloc by preloading its vgpreload_TOOL library.
  const char *preloaded = secure_getenv("LD_PRELOAD");
  return __sanitizer_get_allocated_size != NULL ||
         (preloaded && strstr(preloaded, "vgpreload_memcheck"));
}
