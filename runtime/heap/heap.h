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
};

struct slab {
  uint32_t bin_offset; ///< Of its slots' bin among a thread's, in bytes.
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

/// Sizes rise by 16 up to 256, then by quarters of a power of two.
FAST_PATH unsigned bin_index_for(size_t size) {
  if (likely(size <= LARGEST_INLINE_SLOT))
    return size / SLOT_GRANULE;
  unsigned power = 63 - __builtin_clzll(size - 1);
  return LARGEST_INLINE_SLOT / SLOT_GRANULE + 1 + 4 * (power - 8) + ((size - 1) >> (power - 2) & 3);
}

/// Lets this thread's fast paths recognise the whole heap as it now stands.
void heap_look_again(void);

/// Empties one of this thread's bins into the slabs.
void bin_flush(unsigned bin_index);

struct slot *bin_refill_and_pop(unsigned bin_index);

/// `size` is a multiple of 16, at most LARGEST_SLOT. The object in the slot is aligned as far as
/// `size` is, up to 64. Returns null if the heap cannot grow.
FAST_PATH struct slot *heap_allocate(size_t size) {
  unsigned bin_index = bin_index_for(size);
  struct slot *slot = bin_pop(&this_thread.bins[bin_index]);
  return likely(slot) ? slot : bin_refill_and_pop(bin_index);
}

/// Any thread may free any slot.
FAST_PATH void heap_free(struct slot *slot) {
  size_t offset = slab_of(slot)->bin_offset;
  struct bin *bin = bin_at(offset);
  store_relaxed(&slot->word, WORD_FREED);
  slot->next = bin->first;
  bin->first = slot;
  if (unlikely(--bin->room < 0))
    bin_flush(offset / sizeof *bin);
}
