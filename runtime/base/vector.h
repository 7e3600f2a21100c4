// A growable array of pointers.
#pragma once

#include "base/compiler.h"

/// Zero is the empty vector; the owner frees `items`.
struct vector {
  void **items;
  size_t count, capacity;
};

void vector_append(struct vector *vector, void *item);

/// Hands the items over as the public copy functions do: null if there is none, otherwise
/// null-terminated and for the caller to free. `count` may be null.
void *vector_finish(struct vector *vector, unsigned *count);
