// The part of the heap that all threads share: which slab to lend from, and when idle pages go back
// to the system. No slab belongs to a thread or to a size.
//
// Invariant: the heap grows only when no slab is known to have a hole that fits.
// Invariant: whoever frees brings the idle pages down to their allowance. Nothing is left for
//   later, because the runtime has no thread of its own and the program may now go to sleep.
// Locking: one lock to open or purge a region, then striped ones for slabs, then one for the lists.
#pragma once

#include "heap/slab.h"

enum { MOST_RUNS = 32 };

void central_init(void);

/// Lends up to `wanted` slots, and returns in how many runs: 0 if the heap cannot grow. `*current`
/// is null at first, and then the slab to try before any other.
size_t central_lend(struct slab **current, unsigned size_class, size_t wanted,
                    struct run runs[MOST_RUNS]);

void central_take_back(const struct run *runs, size_t count);
