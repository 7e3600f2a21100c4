#include "model/selector_ranges.h"

#include "base/memory.h"

const struct selector_range *selector_ranges[SELECTOR_BUCKETS];

void selector_range_add_locked(const void *first, size_t count, size_t stride) {
  if (!count)
    return;
  uintptr_t start = (uintptr_t)first, granule = start >> SELECTOR_GRANULE_SHIFT;
  size_t size = count * stride;
  size_t buckets = ((start + size - 1) >> SELECTOR_GRANULE_SHIFT) - granule + 1;
  if (buckets > SELECTOR_BUCKETS)
    buckets = SELECTOR_BUCKETS;
  struct selector_range *entries = allocate_zeroed(buckets, sizeof *entries);
  for (size_t i = 0; i < buckets; i++) {
    const struct selector_range **head = &selector_ranges[(granule + i) % SELECTOR_BUCKETS];
    entries[i] = (struct selector_range){start, size, stride, *head};
    store_release(head, &entries[i]);
  }
}
