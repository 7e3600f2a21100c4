// The object heap: one range of addresses, cut into slots. Each thread allocates from and frees
// into its own bins (bins.c), which trade batches with slabs (slab.h) that all threads share
// (central.h), in regions that come from the kernel (regions.h).
//
// Invariant: an object has a count word exactly when it lies in the range. The range only grows and
//   stays mapped, so a stale pointer into it can always be read.
// Locking: none for bins. central.h has the rest.
#pragma once

#include "fast/free.h"
#include "heap/sizes.h"

extern HIDDEN struct heap_range {
  uintptr_t start, granules;
} heap_range;

/// A closed heap stays empty, so that every object comes from malloc.
void heap_init(bool closed);

FAST_PATH bool heap_contains(const void *object) {
  return is_within(object, heap_range.start, load_relaxed(&heap_range.granules));
}

/// Lets this thread's fast paths recognise the whole heap as it now stands.
void heap_look_again(void);

/// For a slot that is in use, or an address in one.
size_t heap_slot_size(const struct slot *slot);
struct slot *heap_slot_around(const void *address);

struct slot *heap_allocate_slow(size_t size);

/// `size` is a multiple of 16, at most LARGEST_SLOT. The object in the slot is aligned as far as
/// `size` is, up to 64. Returns null if the heap cannot grow.
FAST_PATH struct slot *heap_allocate(size_t size) {
  struct slot *slot = likely(size <= LARGEST_INLINE_SLOT) ? bin_pop(bin_at(size)) : NULL;
  return likely(slot) ? slot : heap_allocate_slow(size);
}
