// Empty slabs: taking them from the system, keeping some at hand and giving the rest back.
#pragma once

#include "heap/heap.h"

void slabs_init(void);

/// Returns null if the heap cannot grow.
struct slab *slab_take(void);
void slab_give_back(struct slab *slab);
