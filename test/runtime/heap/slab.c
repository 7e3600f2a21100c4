// A slab lends the lowest slots that fit, and finds its idle pages, as a plain array of flags
// would. It is given memory of the test's own, and tried with each page size that Linux has.
//
// RUN: %cc -std=gnu23 -O2 -I%root/runtime %s %root/runtime/heap/slab.c -o %t && %run %t
#include "heap/slab.h"

#undef COUNT_OF
#include "check.h"

enum { MOST_SLOTS = 2000, FIRST_SLOT = SLAB_BITMAPS_SIZE - 8 };

static _Alignas(64) char memory[SLAB_SIZE];
static struct slab slab;
static bool is_lent[SLAB_GRANULES];
static struct run slots[MOST_SLOTS];
static size_t slot_count;

static void flag(struct run slot, bool value) {
  for (char *at = slot.start; at < slot.end; at += SLOT_GRANULE)
    is_lent[(at - memory - FIRST_SLOT) / SLOT_GRANULE] = value;
}

static char *lowest_fit(size_t size) {
  size_t length = size / SLOT_GRANULE, alignment = size % 64 ? size % 32 ? 1 : 2 : 4, row = 0;
  for (size_t end = 1; end <= SLAB_GRANULES; end++) {
    row = is_lent[end - 1] ? 0 : row + 1;
    if (row >= length && (end - length) % alignment == 0)
      return memory + FIRST_SLOT + (end - length) * SLOT_GRANULE;
  }
  return NULL;
}

static void lend(unsigned size_class, size_t wanted) {
  struct run runs[4];
  size_t size = slot_size_of(size_class), count = slab_lend(&slab, size_class, wanted, runs, 4);
  for (const struct run *run = runs; run < runs + count; run++) {
    for (char *start = run->start; start < run->end; start += size, wanted--) {
      CHECK(wanted && start == lowest_fit(size));
      flag(slots[slot_count++] = (struct run){start, start + size}, true);
    }
  }
  CHECK(!wanted || count == COUNT_OF(runs) || !lowest_fit(size));
}

static void take_back(size_t index) {
  struct run slot = slots[index];
  slots[index] = slots[--slot_count];
  CHECK_EQ(slab_slot_size(&slab, (struct slot *)slot.start), slot.end - slot.start);
  CHECK_EQ(slab_slot_around(&slab, slot.end - SLOT_GRANULE), slot.start);
  slab_take_back(&slab, slot);
  flag(slot, false);
}

static void check_pages(void) {
  uint64_t busy = slot_count > 0;
  for (const struct run *slot = slots; slot < slots + slot_count; slot++)
    for (const char *at = slot->start; at < slot->end; at += 8)
      busy |= UINT64_C(1) << ((at - memory) >> page_size_log2);
  slab_survey(&slab);
  CHECK_EQ(slab.resident & ~slab.idle, busy);
}

int main(void) {
  for (page_size_log2 = 12; page_size_log2 <= 16; page_size_log2 += 2) {
    slab = (struct slab){.start = memory};
    for (long step = 0; step < scaled(6000); step++) {
      bool is_filling = step / 300 % 2 == 0;
      if (slot_count && (slot_count > MOST_SLOTS - 4 || random() % 5 < (is_filling ? 2 : 4)))
        take_back(random() % slot_count);
      else
        lend(1 + random() % (1 + random() % (SIZE_CLASS_COUNT - 1)), 1 + random() % 4);
      if (step % 20 == 0)
        check_pages();
    }
    while (slot_count)
      take_back(0);
    check_pages();
  }
}
