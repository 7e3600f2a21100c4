// Allocation for the runtime's own tables. Failure aborts with a message: none returns null.
#pragma once

#include "base/compiler.h"

[[noreturn]] __attribute__((cold)) void abort_out_of_memory(void);

__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *copy_string(const char *text);

// For what the public copy functions return. Unlike those above, these may change errno.

__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) char *copy_substring(const char *text, size_t length);

/// An array as the public copy functions return it: null if `count` is 0, and otherwise room for
/// the pointers with a null one after them. `out_count` may be null.
void **allocate_list(size_t count, unsigned *out_count);
