// Moves batches of slots between a thread's bins and the slabs.
#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/lock.h"
#include "base/thread_exit.h"
#include "heap/owner.h"
#include "heap/slabs.h"

#include <stdlib.h>

enum {
  FIRST_SLOT_OFFSET = LARGEST_SLOT_ALIGNMENT - sizeof(uint64_t),
  BATCH_BYTES = 8 * 1024,
  BIN_BYTES = 64 * 1024,
};

_Static_assert(sizeof(struct slab) <= FIRST_SLOT_OFFSET, "the header ends before the first slot");

static struct size_class {
  _Alignas(64) struct lock lock;
  struct slab *with_room;
} size_classes[BIN_COUNT] = {[0 ... BIN_COUNT - 1] = {.lock = LOCK_OF_RANK(RANK_SIZE_CLASS)}};

// Destructors of other keys may use the heap after ours has run; such a thread keeps no slots.
static _Thread_local enum { THREAD_NEW, THREAD_ATTACHED, THREAD_EXITING } thread_phase;
/// The bins from INLINE_BIN_COUNT on. Static thread-local storage is too scarce for them.
static _Thread_local struct bin *large_bins;
static bool heap_is_closed;

// Sizes rise by 16 up to 256, then by quarters of a power of two.
static unsigned bin_index_for(size_t size) {
  if (size <= LARGEST_INLINE_SLOT)
    return size / SLOT_GRANULE;
  unsigned power = 63 - __builtin_clzll(size - 1);
  return INLINE_BIN_COUNT + 4 * (power - 8) + ((size - 1) >> (power - 2) & 3);
}

static uint32_t slot_size_of(unsigned bin_index) {
  if (bin_index < INLINE_BIN_COUNT)
    return bin_index * SLOT_GRANULE;
  unsigned step = bin_index - INLINE_BIN_COUNT;
  return (LARGEST_INLINE_SLOT / 4 << step / 4) * (5 + step % 4);
}

static long slots_in(long bytes, unsigned bin_index) {
  return thread_phase == THREAD_ATTACHED ? bytes / slot_size_of(bin_index) : 0;
}

static void list_slab(struct size_class *size_class, struct slab *slab) {
  slab->has_room = true;
  slab->previous = NULL;
  slab->next = size_class->with_room;
  if (slab->next)
    slab->next->previous = slab;
  size_class->with_room = slab;
}

static void unlist_slab(struct size_class *size_class, struct slab *slab) {
  slab->has_room = false;
  *(slab->previous ? &slab->previous->next : &size_class->with_room) = slab->next;
  if (slab->next)
    slab->next->previous = slab->previous;
}

static void return_run(struct size_class *size_class, struct slot *first, struct slot *last,
                       uint32_t count) {
  struct slab *slab = slab_of(first);
  SCOPED_LOCK(&size_class->lock);
  last->next = slab->free;
  slab->free = first;
  slab->lent -= count;
  if (!slab->has_room)
    list_slab(size_class, slab);
  if (slab->lent == 0) {
    unlist_slab(size_class, slab);
    slab_give_back(slab);
  }
}

static void flush(struct bin *bin, unsigned bin_index) {
  for (struct slot *first = bin->first, *next; first; first = next) {
    struct slot *last = first;
    uint32_t count = 1;
    for (; (next = last->next) && slab_of(next) == slab_of(first); last = next)
      count++;
    return_run(&size_classes[bin_index], first, last, count);
  }
  *bin = (struct bin){.room = slots_in(BIN_BYTES, bin_index)};
}

// Null for a large bin that this thread does not have.
static struct bin *bin_numbered(unsigned bin_index) {
  if (bin_index < INLINE_BIN_COUNT)
    return &this_thread.bins[bin_index];
  return large_bins ? &large_bins[bin_index - INLINE_BIN_COUNT] : NULL;
}

static void detach_thread(void) {
  thread_phase = THREAD_EXITING;
  owner_retire();
  for (unsigned bin_index = 1; bin_index < BIN_COUNT && bin_numbered(bin_index); bin_index++)
    flush(bin_numbered(bin_index), bin_index);
  free(large_bins);
  large_bins = NULL;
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

// A thread that keeps no slots, or has no memory for large bins, gets `spare`.
static SLOW_PATH struct bin *open_bin(unsigned bin_index, struct bin *spare) {
  attach_thread();
  if (!bin_numbered(bin_index) && thread_phase == THREAD_ATTACHED) {
    KEEP_ERRNO;
    large_bins = calloc(BIN_COUNT - INLINE_BIN_COUNT, sizeof *large_bins);
  }
  return bin_numbered(bin_index) ?: spare;
}

static SLOW_PATH void open_and_flush(unsigned bin_index, struct slot *slot) {
  struct bin spare = {0}, *bin = open_bin(bin_index, &spare);
  bin_push(bin, slot);
  flush(bin, bin_index);
}

void bin_overflowed(size_t offset) {
  struct slot *slot = bin_pop(bin_at(offset));
  unsigned bin_index = bin_index_for(slab_of(slot)->slot_size);
  struct bin *bin = bin_numbered(bin_index);
  if (bin && bin->room > 0)
    bin_push(bin, slot);
  else
    open_and_flush(bin_index, slot);
}

static size_t unused_slots(const struct slab *slab) {
  return (size_t)((const char *)slab + SLAB_SIZE - slab->unused) / slab->slot_size;
}

// Moves up to `wanted` slots into an empty bin, and returns how many.
static uint32_t lend_batch(struct slab *slab, struct bin *bin, size_t wanted) {
  uint32_t count = 1;
  struct slot *last;
  if (slab->free) {
    for (bin->first = last = slab->free; count < wanted && last->next; count++)
      last = last->next;
    slab->free = last->next;
  } else {
    size_t size = slab->slot_size, available = unused_slots(slab);
    for (bin->first = last = (struct slot *)slab->unused; count < wanted && count < available;
         count++)
      last = last->next = (struct slot *)((char *)last + size);
    slab->unused = (char *)last + size;
  }
  last->next = NULL;
  slab->lent += count;
  return count;
}

static SLOW_PATH struct slot *refill_and_pop(unsigned bin_index) {
  if (heap_is_closed)
    return NULL;
  struct bin spare = {0}, *bin = open_bin(bin_index, &spare);
  struct size_class *size_class = &size_classes[bin_index];
  SCOPED_LOCK(&size_class->lock);
  struct slab *slab = size_class->with_room;
  if (!slab) {
    slab = slab_take();
    if (!slab)
      return NULL;
    *slab = (struct slab){.bin_offset = bin_index < INLINE_BIN_COUNT ? bin_index * sizeof *bin : 0,
                          .slot_size = slot_size_of(bin_index),
                          .unused = (char *)slab + FIRST_SLOT_OFFSET};
    list_slab(size_class, slab);
  }
  long wanted = bin == &spare ? 1 : slots_in(BATCH_BYTES, bin_index);
  bin->room = slots_in(BIN_BYTES, bin_index) - lend_batch(slab, bin, wanted);
  if (!slab->free && !unused_slots(slab))
    unlist_slab(size_class, slab);
  heap_look_again();
  return bin_pop(bin);
}

struct slot *heap_allocate_slow(size_t size) {
  unsigned bin_index = bin_index_for(size);
  struct bin *bin = bin_numbered(bin_index);
  return bin && bin->first ? bin_pop(bin) : refill_and_pop(bin_index);
}

void heap_init(bool closed) {
  lock_across_fork(&size_classes[0].lock, BIN_COUNT, sizeof size_classes[0]);
  heap_is_closed = closed;
  slabs_init();
  owners_init(closed);
}
