// The heap's dealings with the kernel. The range grows upwards by regions of one huge page, and
// their records grow downwards from its start:
//
//     … │ record 1 │ record 0 │ region 0: 8 slabs │ region 1 │ …
//                             ▲ heap_range.start
//
// Invariant: a region may have a huge page only while all its pages count as resident. Otherwise
//   the kernel would fill in what was given back.
// Locking: the caller keeps other threads from the region that it names, and from growing.
#pragma once

#include "heap/heap.h"
#include "heap/slab.h"

enum { REGION_SIZE = 2 * 1024 * 1024, SLABS_PER_REGION = REGION_SIZE / SLAB_SIZE };

struct region {
  struct slab slabs[SLABS_PER_REGION];
  struct ring link;
  uint16_t counted_resident, counted_idle; ///< The sums over its slabs.
  enum { PAGES_UNADVISED, PAGES_SMALL, PAGES_HUGE } pages;
};

FAST_PATH struct region *region_of(const void *address) {
  return (struct region *)heap_range.start - 1 -
         ((uintptr_t)address - heap_range.start) / REGION_SIZE;
}

FAST_PATH struct slab *slab_of(const void *address) {
  return &region_of(address)->slabs[(uintptr_t)address / SLAB_SIZE % SLABS_PER_REGION];
}

void regions_init(void);

/// Returns null if the heap cannot grow.
struct region *region_add(void);

void region_allow_huge_page(struct region *region, bool is_allowed);

/// Gives its slabs' idle pages back to the system.
void region_discard_idle_pages(struct region *region);
