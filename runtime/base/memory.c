#include "base/memory.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

void abort_out_of_memory(void) { fatal("out of memory for the runtime's own tables"); }

static void *checked(void *memory) {
  if (!memory)
    abort_out_of_memory();
  return memory;
}

void *allocate_zeroed(size_t count, size_t size) { return checked(calloc(count, size)); }

void *reallocate(void *memory, size_t count, size_t size) {
  return checked(reallocarray(memory, count, size));
}

char *copy_string(const char *text) { return checked(strdup(text)); }
