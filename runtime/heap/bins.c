// Moves batches of slots between a thread's bins and the slabs.
//
// No other thread can empty a bin, so what a sleeping thread holds is lost to the rest. Bins are
// therefore small, and grow only where that saves trips to the slabs, out of one budget for all
// threads.
#include "base/thread_exit.h"
#include "heap/central.h"
#include "heap/heap.h"
#include "heap/owner.h"
#include "heap/regions.h"

enum {
  SMALLEST_BIN = 2 * 1024,
  LARGEST_BIN = 64 * 1024,
  LARGEST_ONE_WAY_BIN = 32 * 1024,
  LARGEST_SMALL_SLOT = 1024,
  LEAST_BUDGET = 2 * 1024 * 1024,
  HEAP_PER_BUDGET = 64,
  TRIPS_PER_SWEEP = 256,
};

/// What only the trips to the slabs need to know of a bin.
struct supply {
  struct slab *slab;
  int32_t streak; ///< Bytes fetched since the last overflow, or minus those flushed since a refill.
  uint8_t growth; ///< How often the bin has doubled.
  bool made_trip; ///< Since the last sweep.
};

/// It lives in a slot: static thread-local storage is too scarce.
struct thread_heap {
  struct bin large_bins[SIZE_CLASS_COUNT - INLINE_BIN_COUNT];
  struct supply supplies[SIZE_CLASS_COUNT];
  unsigned trips;
};

// Destructors of other keys may use the heap after ours has run; such a thread keeps no slots.
static thread_local enum { THREAD_NEW, THREAD_ATTACHED, THREAD_EXITING } thread_phase;
static thread_local struct thread_heap *thread_heap;
static long budget_spent;
static bool heap_is_closed;

static struct bin *bin_for(unsigned size_class) {
  return size_class < INLINE_BIN_COUNT ? &this_thread.bins[size_class]
                                       : &thread_heap->large_bins[size_class - INLINE_BIN_COUNT];
}

static uint32_t capacity_of(const struct supply *supply) { return SMALLEST_BIN << supply->growth; }

static void try_to_grow(struct supply *supply, uint32_t limit) {
  long more = capacity_of(supply);
  long budget =
      LEAST_BUDGET + (long)load_relaxed(&heap_range.granules) * SLOT_GRANULE / HEAP_PER_BUDGET;
  if (more >= limit || load_relaxed(&budget_spent) + more > budget)
    return;
  __atomic_fetch_add(&budget_spent, more, __ATOMIC_RELAXED);
  supply->growth++;
}

static void shrink(struct supply *supply) {
  if (!supply->growth)
    return;
  supply->growth--;
  __atomic_fetch_sub(&budget_spent, capacity_of(supply), __ATOMIC_RELAXED);
}

static void give_back_one(void *slot, size_t size) {
  central_take_back(&(struct run){slot, (char *)slot + size}, 1);
}

static void *fetch_one(unsigned size_class) {
  struct run runs[MOST_RUNS];
  return central_lend(&(struct slab *){NULL}, size_class, 1, runs) ? runs[0].start : NULL;
}

// Neighbours are often freed one after the other, in either direction, and go back as one run.
// Returns how many runs there were.
static size_t flush(unsigned size_class) {
  struct bin *bin = bin_for(size_class);
  size_t size = slot_size_of(size_class), count = 0;
  struct run runs[MOST_RUNS];
  for (struct slot *slot = bin->first; slot;) {
    struct run run = {(char *)slot, (char *)slot + size};
    while ((char *)(slot = slot->next) == run.start - size)
      run.start -= size;
    for (; (char *)slot == run.end; slot = slot->next)
      run.end += size;
    runs[count++ % MOST_RUNS] = run;
    if (count % MOST_RUNS == 0 || !slot)
      central_take_back(runs, (count - 1) % MOST_RUNS + 1);
  }
  *bin = (struct bin){0};
  return count;
}

static void make_room(unsigned size_class) {
  bin_for(size_class)->room =
      capacity_of(&thread_heap->supplies[size_class]) / slot_size_of(size_class);
}

static void reset(unsigned size_class) {
  while (thread_heap->supplies[size_class].growth)
    shrink(&thread_heap->supplies[size_class]);
  flush(size_class);
}

// A size that the thread has stopped using would keep its slots, and their pages, for ever. If its
// bin is only serving well, it soon grows again.
static struct supply *begin_trip(unsigned size_class) {
  struct supply *supplies = thread_heap->supplies;
  supplies[size_class].made_trip = true;
  if (++thread_heap->trips % TRIPS_PER_SWEEP == 0) {
    unsigned swept = 1 + thread_heap->trips / TRIPS_PER_SWEEP % (SIZE_CLASS_COUNT - 1);
    if (!supplies[swept].made_trip) {
      reset(swept);
      make_room(swept);
    }
    supplies[swept].made_trip = false;
  }
  return &supplies[size_class];
}

static unsigned thread_heap_class(void) {
  return size_class_for(align_up(sizeof *thread_heap, SLOT_GRANULE));
}

static void detach_thread(void) {
  thread_phase = THREAD_EXITING;
  owner_retire();
  if (!thread_heap)
    return;
  for (unsigned size_class = 1; size_class < SIZE_CLASS_COUNT; size_class++)
    reset(size_class);
  give_back_one(thread_heap, slot_size_of(thread_heap_class()));
  thread_heap = NULL;
}

static void attach_thread(void) {
  if (thread_phase != THREAD_NEW)
    return;
  this_thread.newborn_word = WORD_ONE;
  this_thread.tag = TAG_REVOKED;
  this_thread.heap_start = heap_range.start;
  bool will_be_told_of_exit = at_thread_exit(EXIT_HEAP, detach_thread);
  thread_phase = will_be_told_of_exit ? THREAD_ATTACHED : THREAD_EXITING;
  if (will_be_told_of_exit)
    owner_enrol();
}

void heap_look_again(void) {
  attach_thread();
  this_thread.heap_granules = load_acquire(&heap_range.granules);
}

// Returns false for a thread that keeps no slots, or has no memory for its bins.
static bool open_bins(void) {
  if (likely(thread_heap))
    return true;
  attach_thread();
  if (thread_phase == THREAD_ATTACHED && (thread_heap = fetch_one(thread_heap_class())))
    *thread_heap = (struct thread_heap){0};
  return thread_heap;
}

// A bin grows when it runs empty after overflowing, or has long gone one way. But slots that lie
// apart each hold on to a page, and large ones keep large holes from merging, so a bin that takes
// in such slots shrinks.
static void resize_after_overflow(struct supply *supply, uint32_t size, size_t runs) {
  bool were_apart = runs > 1 && runs > capacity_of(supply) / size * 3 / 4;
  if (supply->streak > 0)
    supply->streak = 0;
  if (were_apart && size > LARGEST_SMALL_SLOT) {
    shrink(supply);
    supply->streak = 0;
  } else if (supply->streak >= -LARGEST_BIN) {
    supply->streak -= (int32_t)capacity_of(supply);
  } else if (were_apart) {
    shrink(supply);
  } else {
    try_to_grow(supply, LARGEST_ONE_WAY_BIN);
  }
}

static void resize_before_refill(struct supply *supply, uint32_t size) {
  if (supply->streak < 0) {
    try_to_grow(supply, LARGEST_BIN);
    supply->streak = 0;
  }
  if (supply->streak <=
      (size > LARGEST_SMALL_SLOT ? 2 * (int32_t)capacity_of(supply) : LARGEST_BIN))
    supply->streak += (int32_t)capacity_of(supply) / 2;
  else
    try_to_grow(supply, LARGEST_ONE_WAY_BIN);
}

static bool try_push(unsigned size_class, struct slot *slot) {
  return bin_for(size_class)->room > 0 && bin_push(bin_for(size_class), slot);
}

static SLOW_PATH void flush_and_push(unsigned size_class, struct slot *slot) {
  if (!open_bins()) {
    give_back_one(slot, slot_size_of(size_class));
    return;
  }
  struct supply *supply = begin_trip(size_class);
  // Holes for a large slot are rare, and this is about to be one.
  if (slot_size_of(size_class) > LARGEST_SMALL_SLOT)
    supply->slab = slab_of(bin_for(size_class)->first ?: slot);
  resize_after_overflow(supply, slot_size_of(size_class), flush(size_class));
  make_room(size_class);
  if (!try_push(size_class, slot))
    give_back_one(slot, slot_size_of(size_class));
}

void bin_overflowed(size_t offset) {
  struct slot *slot = bin_pop(bin_at(offset));
  unsigned size_class = size_class_for(offset ?: heap_slot_size(slot));
  if (!thread_heap || !try_push(size_class, slot))
    flush_and_push(size_class, slot);
}

// Returns how many slots the bin now holds.
static long fill(struct bin *bin, size_t size, const struct run *runs, size_t count) {
  struct slot **link = &bin->first;
  long slots = 0;
  for (const struct run *run = runs; run < runs + count; run++) {
    for (char *slot = run->start, *end = run->end; slot < end; slot += size, slots++) {
      *link = (struct slot *)slot;
      link = &((struct slot *)slot)->next;
    }
  }
  *link = NULL;
  return slots;
}

static struct slot *refill_and_pop(unsigned size_class) {
  struct supply *supply = begin_trip(size_class);
  uint32_t size = slot_size_of(size_class);
  resize_before_refill(supply, size);
  uint32_t most_slots = capacity_of(supply) / size;
  struct run runs[MOST_RUNS];
  size_t count = central_lend(&supply->slab, size_class, most_slots / 2 ?: 1, runs);
  struct bin *bin = bin_for(size_class);
  bin->room = most_slots - fill(bin, size, runs, count);
  return bin_pop(bin);
}

static SLOW_PATH struct slot *fetch(unsigned size_class) {
  if (heap_is_closed)
    return NULL;
  struct slot *slot = open_bins() ? refill_and_pop(size_class) : fetch_one(size_class);
  heap_look_again();
  return slot;
}

struct slot *heap_allocate_slow(size_t size) {
  unsigned size_class = size_class_for(size);
  return (thread_heap ? bin_pop(bin_for(size_class)) : NULL) ?: fetch(size_class);
}

void heap_init(bool closed) {
  heap_is_closed = closed;
  central_init();
  owners_init(closed);
}
