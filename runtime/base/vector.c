#include "base/vector.h"

#include "base/memory.h"

void vector_append(struct vector *vector, void *item) {
  if (vector->count == vector->capacity) {
    size_t capacity = vector->capacity ? 2 * vector->capacity : 8;
    vector->items = reallocate(vector->items, capacity, sizeof(void *));
    vector->capacity = capacity;
  }
  vector->items[vector->count++] = item;
}

void *vector_finish(struct vector *vector, unsigned *count) {
  if (count)
    *count = (unsigned)vector->count;
  if (vector->count)
    vector_append(vector, NULL);
  return vector->items;
}
