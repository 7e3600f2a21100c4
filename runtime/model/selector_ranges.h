// The memory that holds selector records. It tells a selector from any other word, such as an
// association's key, without following the word.
//
// Invariant: a range is never removed or changed. It is listed in the bucket of every granule that
//   it touches.
// Locking: readers take none. Writers hold the selector table's lock.
#pragma once

#include "abi/metadata.h"

enum { SELECTOR_GRANULE_SHIFT = 16, SELECTOR_BUCKETS = 256 };

struct selector_range {
  uintptr_t start;
  size_t size, stride;
  const struct selector_range *next;
};

extern HIDDEN const struct selector_range *selector_ranges[SELECTOR_BUCKETS];

/// Each of the `count` items starts with a record, which has a null key while it is unused.
void selector_range_add_locked(const void *first, size_t count, size_t stride);

/// Returns null if `word` is not a selector.
FAST_PATH struct selector_name *selector_name_at(const void *word) {
  size_t bucket = ((uintptr_t)word >> SELECTOR_GRANULE_SHIFT) % SELECTOR_BUCKETS;
  for (const struct selector_range *range = load_acquire(&selector_ranges[bucket]); range;
       range = range->next) {
    size_t offset = (uintptr_t)word - range->start;
    if (offset < range->size)
      return offset % range->stride ? NULL : ((const struct objc_selector *)word)->key;
  }
  return NULL;
}

/// One value for all selectors of a name. Any other word stands for itself.
FAST_PATH const void *selector_key_or_word(const void *word) {
  const struct selector_name *name = selector_name_at(word);
  return name ? name : word;
}
