// malloc_usable_size answers for the word before an object, and still does for malloc's memory.
// A sanitizer brings its own malloc_usable_size.
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
// RUN: env OBJC_PRINT_LIVE_OBJECTS=YES %run %t.O2
// RUN: %cc -static %s -o %t.static && %run %t.static
#include "Inputs/foundation.h"

#include <malloc.h>

int main(void) {
  for (size_t extra = 0; extra < 1000000; extra = extra * 2 + 8) {
    size_t size = sizeof(uintptr_t) + class_getInstanceSize([Thing class]) + extra;
    id thing = class_createInstance([Thing class], extra);
    void *memory = malloc(size);
    size_t answers[] = {malloc_usable_size((uintptr_t *)thing - 1), malloc_usable_size(memory)};
    for (size_t i = 0; i < COUNT_OF(answers); i++)
      CHECK(answers[i] >= size && answers[i] <= size * 5 / 4 + 32);
    free(memory);
    [thing release];
  }
  CHECK_EQ(malloc_usable_size(NULL), 0);
  return 0;
}
