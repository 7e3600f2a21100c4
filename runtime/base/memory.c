#include "base/memory.h"

#include "base/keep_errno.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>

void abort_out_of_memory(void) { fatal("out of memory for the runtime's own tables"); }

static void *checked(void *memory) {
  if (!memory)
    abort_out_of_memory();
  return memory;
}

void *allocate(size_t size) { return checked(malloc(size)); }

void *allocate_zeroed(size_t count, size_t size) {
  KEEP_ERRNO;
  return checked(calloc(count, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
  KEEP_ERRNO;
  return checked(reallocarray(memory, count, size));
}

char *copy_string(const char *text) {
  KEEP_ERRNO;
  return checked(strdup(text));
}

char *copy_substring(const char *text, size_t length) {
  char *copy = allocate(length + 1);
  copy[length] = '\0';
  return memcpy(copy, text, length);
}

void **allocate_list(size_t count, unsigned *out_count) {
  if (out_count)
    *out_count = (unsigned)count;
  if (!count)
    return NULL;
  void **list = allocate((count + 1) * sizeof *list);
  list[count] = NULL;
  return list;
}
