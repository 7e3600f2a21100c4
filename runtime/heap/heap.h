// The object heap: one range of addresses, cut into slabs of equal slots. Each thread allocates
// from and frees into its own bins, which trade batches with the slabs.
//
// Invariant: an object has a count word exactly when it lies in the range. The range only grows and
//   stays mapped, so a stale pointer into it can always be read.
// Locking: none for bins; one lock for each slot size; one for the pool of empty slabs.
#pragma once

#include "fast/alloc.h"

enum {
  SLAB_SIZE = 256 * 1024,
  LARGEST_SLOT = 32 * 1024,
  LARGEST_SLOT_ALIGNMENT = 64,
  BIN_COUNT = 45,
};

struct slab {
  uint32_t bin_offset; ///< Of its slots' bin in `this_thread.bins`, in bytes. 0 for large slots.
  uint32_t slot_size;
  uint32_t lent; ///< Slots in use or in some thread's bin.
  bool has_room; ///< It is on its size's list.
  struct slot *free;
  char *unused; ///< Slots from here on have never been lent.
  struct slab *next, *previous;
};

extern HIDDEN struct heap_range {
  uintptr_t start, granules;
} heap_range;

/// A closed heap stays empty, so that every object comes from malloc.
void heap_init(bool closed);

FAST_PATH bool heap_contains(const void *object) {
  return is_within(object, heap_range.start, load_relaxed(&heap_range.granules));
}

FAST_PATH struct slab *slab_of(const void *address) {
  return (struct slab *)((uintptr_t)address & ~(uintptr_t)(SLAB_SIZE - 1));
}

/// Lets this thread's fast paths recognise the whole heap as it now stands.
void heap_look_again(void);

/// For when heap_free has put one slot too many into the bin at this offset.
void bin_overflowed(size_t offset);

struct slot *heap_allocate_slow(size_t size);

/// `size` is a multiple of 16, at most LARGEST_SLOT. The object in the slot is aligned as far as
/// `size` is, up to 64. Returns null if the heap cannot grow.
FAST_PATH struct slot *heap_allocate(size_t size) {
  struct slot *slot = likely(size <= LARGEST_INLINE_SLOT) ? bin_pop(bin_at(size)) : NULL;
  return likely(slot) ? slot : heap_allocate_slow(size);
}

/// Returns false if the bin had no room for it.
FAST_PATH bool bin_push(struct bin *bin, struct slot *slot) {
  slot->next = bin->first;
  bin->first = slot;
  return --bin->room >= 0;
}

/// Any thread may free any slot. A large one passes through bin 0, which never has room, so that
/// small ones need no test of their size.
FAST_PATH void heap_free(struct slot *slot) {
  size_t offset = slab_of(slot)->bin_offset;
  store_relaxed(&slot->word, WORD_FREED);
  if (unlikely(!bin_push(bin_at(offset), slot)))
    bin_overflowed(offset);
}
