#include "heap/slabs.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/lock.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
  GROWTH = 2 * 1024 * 1024, ///< One huge page.
  SLABS_PER_GROWTH = GROWTH / SLAB_SIZE,
  SMALL_HEAP = GROWTH,                            ///< Up to here, huge pages would be mostly waste.
  MOST_WARM_SLABS = 32 * 1024 * 1024 / SLAB_SIZE, ///< Empty slabs that keep their memory.
};

struct heap_range heap_range;

static struct lock slabs_lock = LOCK_OF_RANK(RANK_SLABS);
static bool cannot_grow;
static struct slab *warm[MOST_WARM_SLABS];
static size_t warm_count;
// Slabs with no memory behind them. A link inside one would bring a page back.
static struct slab **cold;
static size_t cold_count, cold_capacity;

// Reserving the range would count against `ulimit -v`. Instead it starts half-way down from where
// the kernel is placing mappings, far from anything else, and keeps their randomness.
void slabs_init(void) {
  void *probe = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(probe, 1);
  heap_range.start = align_up((uintptr_t)probe / 2, GROWTH);
  lock_across_fork(&slabs_lock, 1, 0);
}

static bool make_room_for_cold_slabs(size_t slab_count) {
  if (slab_count <= cold_capacity)
    return true;
  struct slab **grown = reallocarray(cold, 2 * slab_count, sizeof(struct slab *));
  if (!grown)
    return false;
  cold = grown;
  cold_capacity = 2 * slab_count;
  return true;
}

static void grow_locked(void) {
  KEEP_ERRNO;
  size_t size = heap_range.granules * SLOT_GRANULE;
  char *end = (char *)heap_range.start + size;
  if (cannot_grow || !make_room_for_cold_slabs((size + GROWTH) / SLAB_SIZE))
    return;
  char *mapped = mmap(end, GROWTH, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED)
    return;
  if (mapped != end) { // Something else lives there now.
    munmap(mapped, GROWTH);
    cannot_grow = true;
    return;
  }
  if (size >= SMALL_HEAP)
    madvise(end, GROWTH, MADV_HUGEPAGE);
  for (size_t i = SLABS_PER_GROWTH; i-- > 0;)
    cold[cold_count++] = (struct slab *)(end + i * SLAB_SIZE);
  store_release(&heap_range.granules, (size + GROWTH) / SLOT_GRANULE);
}

struct slab *slab_take(void) {
  SCOPED_LOCK(&slabs_lock);
  if (warm_count)
    return warm[--warm_count];
  if (!cold_count)
    grow_locked();
  return cold_count ? cold[--cold_count] : NULL;
}

void slab_give_back(struct slab *slab) {
  SCOPED_LOCK(&slabs_lock);
  if (warm_count < MOST_WARM_SLABS) {
    warm[warm_count++] = slab;
    return;
  }
  KEEP_ERRNO; // Locked memory cannot be given back.
  madvise(slab, SLAB_SIZE, MADV_DONTNEED);
  cold[cold_count++] = slab;
}
