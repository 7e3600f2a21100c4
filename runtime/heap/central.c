#include "heap/central.h"

#include "base/fork.h"
#include "heap/regions.h"

// A request goes to the first list that may serve it. So small holes are used before large ones,
// and full slabs get fuller while the others drain.
enum {
  /// Its region has no memory behind it, and waits to be opened as a whole.
  LIST_CLOSED,
  /// Plus a size class: the slab has no hole for that class, unless one came since its survey.
  LIST_TOO_FULL_FOR = LIST_CLOSED,
  /// Plus the quarters of the slab that are free.
  LIST_FREE_QUARTERS = LIST_TOO_FULL_FOR + SIZE_CLASS_COUNT,
  /// Using the slab would bring in pages.
  LIST_NOT_RESIDENT = LIST_FREE_QUARTERS + 5,
  LIST_COUNT,
};

// Idle pages are kept for an eighth of those in use, and a spare amount. That rises as pages come
// in and falls as they go back, so a heap that swings keeps its pages and one that shrinks does
// not.
enum {
  BUSY_PER_IDLE = 8,
  LEAST_SPARE = 2 * REGION_SIZE,
  MOST_SPARE = 32 * 1024 * 1024,
  DISCARDED_PER_SPARE = 4,
  SMALL_HEAP = REGION_SIZE / 2, ///< Below this, a huge page would be mostly waste.
};

static struct lock regions_lock = LOCK_OF_RANK(RANK_REGIONS);
static struct ring closed_regions;

static struct slab_lock {
  alignas(64) struct lock lock;
} slab_locks[8 * SLABS_PER_REGION];

static struct {
  alignas(64) struct lock lock;
  long resident, idle, spare; ///< In bytes.
  bool has_too_many_idle;     ///< It is read with no lock.
  struct ring idle_regions;   ///< Those with idle pages, the longest unchanged first.
  struct ring slabs[LIST_COUNT];
} lists = {.lock = LOCK_OF_RANK(RANK_LEAF), .spare = LEAST_SPARE};

static struct lock *lock_of(const struct slab *slab) {
  return &slab_locks[(uintptr_t)slab->start / SLAB_SIZE % COUNT_OF(slab_locks)].lock;
}

static struct region *region_linked_by(struct ring *link) {
  return link ? (struct region *)((char *)link - offsetof(struct region, link)) : NULL;
}

#define FOR_EACH_SLAB(slab, region)                                                                \
  for (struct slab *slab = (region)->slabs; slab < (region)->slabs + SLABS_PER_REGION; slab++)

static long bytes_in(long pages) { return pages * (1L << page_size_log2); }

static void count_pages_locked(struct region *region, int more_resident, int more_idle) {
  ASSERT_LOCKED(&lists.lock);
  region->counted_resident += more_resident;
  region->counted_idle += more_idle;
  if (!region->counted_idle)
    ring_remove(&region->link);
  else if (more_idle)
    ring_move_to_end(&lists.idle_regions, &region->link);
  if (more_resident > 0 && bytes_in(region->counted_resident) == REGION_SIZE)
    region_allow_huge_page(region, true);

  lists.resident += bytes_in(more_resident);
  lists.idle += bytes_in(more_idle);
  long spare =
      lists.spare + bytes_in(more_resident) / (more_resident < 0 ? DISCARDED_PER_SPARE : 1);
  lists.spare = spare < LEAST_SPARE ? LEAST_SPARE : spare > MOST_SPARE ? MOST_SPARE : spare;
  store_relaxed(&lists.has_too_many_idle,
                lists.idle > lists.spare + (lists.resident - lists.idle) / BUSY_PER_IDLE);
}

// Puts the slab on a list, and brings the totals up to date with it.
static void file_locked(struct slab *slab, unsigned list) {
  ASSERT_LOCKED(lock_of(slab));
  int more_resident = __builtin_popcountll(slab->resident) - slab->counted_resident;
  int more_idle = __builtin_popcountll(slab->idle) - slab->counted_idle;
  if (list == slab->list && !more_resident && !more_idle)
    return;
  SCOPED_LOCK(&lists.lock);
  if (list != slab->list)
    ring_move_to_end(&lists.slabs[list], &slab->link);
  slab->list = list;
  slab->counted_resident += more_resident;
  slab->counted_idle += more_idle;
  if (more_resident || more_idle)
    count_pages_locked(region_of(slab->start), more_resident, more_idle);
}

static unsigned list_after_survey(const struct slab *slab) {
  return slab->resident == slab_all_pages()
             ? LIST_FREE_QUARTERS + 4 * (SLAB_GRANULES - slab->lent) / SLAB_GRANULES
             : LIST_NOT_RESIDENT;
}

static void survey_locked(struct slab *slab) {
  slab_survey(slab);
  file_locked(slab, list_after_survey(slab));
}

// Resident slabs take turns, which keeps threads and sizes apart. Others are filled one at a time.
static struct slab *listed_slab_for(unsigned size_class) {
  SCOPED_LOCK(&lists.lock);
  for (unsigned list = LIST_TOO_FULL_FOR + size_class + 1; list < LIST_COUNT; list++) {
    struct ring *link = ring_first(&lists.slabs[list]);
    if (link && list != LIST_NOT_RESIDENT)
      ring_move_to_end(&lists.slabs[list], link);
    if (link)
      return (struct slab *)link;
  }
  return NULL;
}

static bool is_heap_small(void) {
  SCOPED_LOCK(&lists.lock);
  return lists.resident < SMALL_HEAP;
}

static void lock_slabs(struct region *region) {
  FOR_EACH_SLAB(slab, region) { lock_acquire(lock_of(slab)); }
}

static void unlock_slabs(struct region *region) {
  FOR_EACH_SLAB(slab, region) { lock_release(lock_of(slab)); }
}

static struct slab *open_region_for(unsigned size_class) {
  SCOPED_LOCK(&regions_lock);
  struct slab *opened_meanwhile = listed_slab_for(size_class);
  if (opened_meanwhile)
    return opened_meanwhile;
  struct region *region = region_linked_by(ring_first(&closed_regions)) ?: region_add();
  if (!region)
    return NULL;
  ring_remove(&region->link);
  bool is_huge = !is_heap_small();
  region_allow_huge_page(region, is_huge);
  lock_slabs(region);
  FOR_EACH_SLAB(slab, region) {
    slab->resident = slab->idle = is_huge ? slab_all_pages() : 0;
    file_locked(slab, list_after_survey(slab));
  }
  unlock_slabs(region);
  return listed_slab_for(size_class) ?: region->slabs;
}

static void purge_locked(struct region *region) {
  ASSERT_LOCKED(&regions_lock);
  lock_slabs(region);
  // Pages that came in are counted first, so that the region cannot look whole again afterwards.
  FOR_EACH_SLAB(slab, region) { survey_locked(slab); }
  region_discard_idle_pages(region);
  bool is_empty = true;
  FOR_EACH_SLAB(slab, region) { is_empty &= !slab->resident; }
  FOR_EACH_SLAB(slab, region) {
    file_locked(slab, is_empty ? LIST_CLOSED : list_after_survey(slab));
  }
  if (is_empty)
    ring_move_to_end(&closed_regions, &region->link);
  unlock_slabs(region);
}

static struct region *region_to_purge(void) {
  SCOPED_LOCK(&lists.lock);
  return lists.has_too_many_idle ? region_linked_by(ring_first(&lists.idle_regions)) : NULL;
}

static void purge_beyond_allowance(void) {
  while (unlikely(load_relaxed(&lists.has_too_many_idle))) {
    SCOPED_LOCK(&regions_lock);
    struct region *region = region_to_purge();
    if (region)
      purge_locked(region);
  }
}

struct lending_count lendings[LENDING_COUNTS];

static_assert((int)LENDING_SPAN == SLAB_SIZE && LENDING_COUNTS == COUNT_OF(slab_locks),
              "one lock covers all the slabs that share a count");

static void count_lending_locked(const struct slab *slab) {
  ASSERT_LOCKED(lock_of(slab));
  uint64_t *count = lendings_around(slab->start);
  store_release(count, *count + 1);
  __atomic_thread_fence(__ATOMIC_RELEASE); // Before anything is written in the slots.
}

static size_t try_lend(struct slab *slab, unsigned size_class, size_t wanted, struct run *runs) {
  SCOPED_LOCK(lock_of(slab));
  if (slab->list <= LIST_TOO_FULL_FOR + size_class)
    return 0;
  count_lending_locked(slab);
  size_t count = slab_lend(slab, size_class, wanted, runs, MOST_RUNS);
  if (!count)
    file_locked(slab, LIST_TOO_FULL_FOR + size_class);
  return count;
}

size_t central_lend(struct slab **current, unsigned size_class, size_t wanted,
                    struct run runs[MOST_RUNS]) {
  size_t count = *current ? try_lend(*current, size_class, wanted, runs) : 0;
  while (!count && (*current = listed_slab_for(size_class) ?: open_region_for(size_class)))
    count = try_lend(*current, size_class, wanted, runs);
  return count;
}

void central_take_back(const struct run *runs, size_t count) {
  for (const struct run *end = runs + count; runs < end;) {
    struct slab *slab = slab_of(runs->start);
    SCOPED_LOCK(lock_of(slab));
    do
      slab_take_back(slab, *runs++);
    while (runs < end && (size_t)(runs->start - slab->start) < SLAB_SIZE);
    if (slab_needs_survey(slab))
      survey_locked(slab);
  }
  purge_beyond_allowance();
}

size_t heap_slot_size(const struct slot *slot) { return slab_slot_size(slab_of(slot), slot); }

struct slot *heap_slot_around(const void *address) {
  struct slab *slab = slab_of(address);
  SCOPED_LOCK(lock_of(slab));
  return slab_slot_around(slab, address);
}

void central_init(void) {
  regions_init();
  ring_init(&closed_regions);
  ring_init(&lists.idle_regions);
  for (size_t i = 0; i < COUNT_OF(lists.slabs); i++)
    ring_init(&lists.slabs[i]);
  for (size_t i = 0; i < COUNT_OF(slab_locks); i++)
    slab_locks[i].lock = (struct lock)LOCK_OF_RANK(RANK_SLABS);
  lock_across_fork(&regions_lock, 1, 0);
  lock_across_fork(&slab_locks[0].lock, COUNT_OF(slab_locks), sizeof slab_locks[0]);
  lock_across_fork(&lists.lock, 1, 0);
}
