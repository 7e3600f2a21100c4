// One slab: 256 KB from which slots of any size are cut. A bitmap says which 16-byte granules are
// lent, so neighbouring free slots make one hole, and a hole serves whichever size fits.
//
//     │ bitmaps │ a a │ . . . . . │ b b b │ . │ c │ . . .
//       lent:     1 1   0 0 0 0 0   1 1 1   0   1   0 0 0
//       last:     0 1               0 0 1       1
//
// Invariant: nothing is stored in a hole, and bitmaps of zeros describe an empty slab. So any page
//   that holds no lent granule may lose its contents, and the bitmaps' page when the slab is empty.
// Locking: the caller holds the slab's lock, except for slab_slot_size.
#pragma once

#include "base/ring.h"
#include "heap/sizes.h"

enum {
  SLAB_SIZE = 256 * 1024,
  SLAB_BITMAPS_SIZE = 4096,
  SLAB_GRANULES = (SLAB_SIZE - SLAB_BITMAPS_SIZE) / SLOT_GRANULE,
};

/// Slots that lie side by side.
struct run {
  char *start, *end;
};

/// It is kept outside the slab's memory, and is all zeros at first.
struct slab {
  alignas(64) struct ring link;
  uint8_t list;                           ///< Which of heap/central.c's lists `link` is in,
  uint8_t counted_resident, counted_idle; ///< and how many pages it has in that file's totals.
  uint16_t lent;                          ///< Granules in use or in some thread's bin.
  uint16_t freed_since_survey;
  uint16_t lowest_freed; ///< What `first_fit` has yet to be lowered to.
  char *start;
  uint64_t resident;   ///< A bit for each page that may have memory behind it.
  uint64_t idle;       ///< Those of them that are known to hold nothing.
  uint64_t unsurveyed; ///< Those in which something was freed since the last survey.
  uint64_t lent_words[SLAB_GRANULES / 64 / 64 + 1]; ///< A bit for each word of the bitmap.
  /// By size class: no hole that fits it ends before this granule.
  uint16_t first_fit[SIZE_CLASS_COUNT];
};

extern HIDDEN unsigned page_size_log2;

FAST_PATH uint64_t slab_all_pages(void) {
  return UINT64_MAX >> (64 - (SLAB_SIZE >> page_size_log2));
}

/// Lends up to `wanted` slots from the lowest holes that fit, in up to `most_runs` runs, and
/// returns how many runs.
size_t slab_lend(struct slab *slab, unsigned size_class, size_t wanted, struct run *runs,
                 size_t most_runs);
void slab_take_back(struct slab *slab, struct run run);

/// Whether enough has been freed to pay for a survey, which brings `idle` up to date.
bool slab_needs_survey(const struct slab *slab);
void slab_survey(struct slab *slab);

/// For a slot that is lent, or an address in one.
size_t slab_slot_size(const struct slab *slab, const struct slot *slot);
struct slot *slab_slot_around(const struct slab *slab, const void *address);
