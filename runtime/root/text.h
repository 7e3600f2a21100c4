// Text that is being written to memory, and is freed at the end of its scope.
#pragma once

#include "root/failure.h"

struct text {
  FILE *stream;
  char *bytes; ///< With `size`, up to date after text_finish. Ends in a null byte.
  size_t size;
};

static inline void text_finish(struct text *text) {
  if (fflush(text->stream) != 0 || ferror(text->stream))
    checked(NULL);
}

static inline void text_free(struct text *text) {
  fclose(text->stream);
  free(text->bytes);
}

#define SCOPED_TEXT(name)                                                                          \
  __attribute__((cleanup(text_free))) struct text name = {0};                                      \
  (name).stream = checked(open_memstream(&(name).bytes, &(name).size))

static inline void free_pointee(void *pointer) { free(*(void **)pointer); }

/// Frees a pointer variable's memory at the end of its scope, even if a method throws.
#define FREED_ON_EXIT __attribute__((cleanup(free_pointee)))
