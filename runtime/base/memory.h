// Allocation for the runtime's own tables. Failure aborts with a message: none returns null.
#pragma once

#include "base/compiler.h"

__attribute__((cold)) _Noreturn void abort_out_of_memory(void);

__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *copy_string(const char *text);

/// A growable array of pointers. Zero is the empty vector; the owner frees `items`.
struct vector {
  void **items;
  size_t count, capacity;
};

void vector_append(struct vector *vector, void *item);

/// Hands the items over as the public copy functions do: null if there is none, otherwise
/// null-terminated and for the caller to free. `count` may be null.
void *vector_finish(struct vector *vector, unsigned *count);
