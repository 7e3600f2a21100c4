#include "heap/slab.h"

enum {
  WORD_BITS = 64,
  BITMAP_WORDS = SLAB_GRANULES / WORD_BITS,
  /// A slot starts with the count word, and the object after it is what must be aligned.
  FIRST_GRANULE_OFFSET = SLAB_BITMAPS_SIZE - sizeof(uint64_t),
  SURVEY_GRANULES = 2 * 1024 / SLOT_GRANULE,
};

struct bitmaps {
  uint64_t lent[BITMAP_WORDS];
  uint64_t last[BITMAP_WORDS]; ///< The granule ends a slot. It means nothing in a hole.
};

static_assert(sizeof(struct bitmaps) <= FIRST_GRANULE_OFFSET, "they end before the first slot");

unsigned page_size_log2;

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static struct bitmaps *bitmaps_of(const struct slab *slab) { return (struct bitmaps *)slab->start; }

static char *address_of(const struct slab *slab, size_t granule) {
  return slab->start + FIRST_GRANULE_OFFSET + granule * SLOT_GRANULE;
}

static size_t granule_at(const struct slab *slab, const void *address) {
  return (size_t)((const char *)address - address_of(slab, 0)) / SLOT_GRANULE;
}

static bool is_set(const uint64_t *bits, size_t index) {
  return bits[index / WORD_BITS] >> index % WORD_BITS & 1;
}

// Of a word's bits, those from `index` on, and those up to and including it.
static uint64_t bits_from(size_t index) { return UINT64_MAX << index % WORD_BITS; }
static uint64_t bits_through(size_t index) { return UINT64_MAX >> ~index % WORD_BITS; }

// Returns `limit` if no bit before it is set.
static size_t next_set(const uint64_t *bits, size_t from, size_t limit) {
  for (; from < limit; from = align_up(from + 1, WORD_BITS)) {
    uint64_t rest = load_relaxed(&bits[from / WORD_BITS]) >> from % WORD_BITS;
    if (rest)
      return smaller(from + __builtin_ctzll(rest), limit);
  }
  return limit;
}

// Keeps the bits that start `length` set bits in a row.
static uint64_t starts_of_rows(uint64_t bits, size_t length) {
  for (size_t covered = 1; covered < length; covered *= 2)
    bits &= bits >> smaller(covered, length - covered);
  return bits;
}

// Returns `from` if no bit in between is set.
static size_t after_last_set(const uint64_t *bits, size_t from, size_t end) {
  for (; end > from; end = (end - 1) & -(size_t)WORD_BITS) {
    uint64_t rest = bits[(end - 1) / WORD_BITS] << ~(end - 1) % WORD_BITS;
    if (rest)
      return end - smaller(__builtin_clzll(rest), end - from);
  }
  return from;
}

// Where `length` clear bits in a row start, or `limit`. `length` is less than a word.
FAST_PATH size_t next_short_row(const uint64_t *bits, size_t from, size_t limit, size_t length) {
  size_t carried = 0; // The clear bits that the word before this one ends in.
  uint64_t skipped = ~bits_from(from);
  for (size_t word = from / WORD_BITS; word * WORD_BITS < limit; word++, skipped = 0) {
    uint64_t taken = bits[word] | skipped;
    if (taken == UINT64_MAX) {
      carried = 0;
      continue;
    }
    if (!taken || carried + __builtin_ctzll(taken) >= length)
      return word * WORD_BITS - carried;
    uint64_t starts = starts_of_rows(~taken, length);
    if (starts)
      return word * WORD_BITS + __builtin_ctzll(starts);
    carried = __builtin_clzll(taken);
  }
  return limit;
}

// A long hole covers whole words of the bitmap, so `lent_words` shows where it may be. It is then
// tried from its far end, since a lent granule there rules out the most.
static size_t next_long_hole(const struct slab *slab, size_t from, size_t length) {
  size_t whole_words = (length - (WORD_BITS - 1)) / WORD_BITS;
  for (;;) {
    if (whole_words) {
      size_t word = next_short_row(slab->lent_words, align_up(from, WORD_BITS) / WORD_BITS,
                                   BITMAP_WORDS, whole_words);
      if (word * WORD_BITS >= from + WORD_BITS)
        from = word * WORD_BITS - (WORD_BITS - 1);
    }
    if (from + length > SLAB_GRANULES)
      return SLAB_GRANULES;
    size_t tried = from;
    from = after_last_set(bitmaps_of(slab)->lent, tried, tried + length);
    if (from == tried)
      return from;
  }
}

static size_t next_hole(const struct slab *slab, size_t from, size_t length) {
  return length < WORD_BITS ? next_short_row(bitmaps_of(slab)->lent, from, SLAB_GRANULES, length)
                            : next_long_hole(slab, from, length);
}

// Where a slot fits that is aligned as far as its length is, or SLAB_GRANULES.
static size_t next_fit(const struct slab *slab, size_t from, size_t length) {
  size_t alignment = smaller(length & -length, LARGEST_SLOT_ALIGNMENT / SLOT_GRANULE);
  while ((from = next_hole(slab, from, length)) & (alignment - 1))
    from = align_up(from, alignment);
  return from;
}

static void mark_lent(struct slab *slab, size_t from, size_t end, size_t length) {
  struct bitmaps *bitmaps = bitmaps_of(slab);
  for (size_t at = from, last = from + length - 1, stop; at < end; at = stop) {
    stop = smaller(align_up(at + 1, WORD_BITS), end);
    uint64_t covered = bits_from(at) & bits_through(stop - 1);
    uint64_t lasts = bitmaps->last[at / WORD_BITS] & ~covered;
    for (; last < stop; last += length)
      lasts |= UINT64_C(1) << last % WORD_BITS;
    store_relaxed(&bitmaps->last[at / WORD_BITS], lasts);
    bitmaps->lent[at / WORD_BITS] |= covered;
    slab->lent_words[at / WORD_BITS / WORD_BITS] |= UINT64_C(1) << at / WORD_BITS % WORD_BITS;
  }
  slab->lent += end - from;
}

// And the bitmaps' page.
static uint64_t pages_of(const struct slab *slab, struct run run) {
  return (bits_from((size_t)(run.start - slab->start) >> page_size_log2) &
          bits_through((size_t)(run.end - slab->start) >> page_size_log2)) |
         1;
}

static void mark_resident(struct slab *slab, struct run run) {
  uint64_t pages = pages_of(slab, run);
  slab->resident |= pages;
  slab->idle &= ~pages;
}

static void lower_first_fits(struct slab *slab) {
  uint16_t lowest = slab->lowest_freed;
  if (lowest == SLAB_GRANULES)
    return;
  for (unsigned i = 0; i < SIZE_CLASS_COUNT; i++)
    slab->first_fit[i] = slab->first_fit[i] < lowest ? slab->first_fit[i] : lowest;
  slab->lowest_freed = SLAB_GRANULES;
}

size_t slab_lend(struct slab *slab, unsigned size_class, size_t wanted, struct run *runs,
                 size_t most_runs) {
  lower_first_fits(slab);
  const uint64_t *lent = bitmaps_of(slab)->lent;
  size_t length = slot_size_of(size_class) / SLOT_GRANULE, missing = wanted * length, count = 0;
  size_t at = slab->first_fit[size_class] - smaller(slab->first_fit[size_class], length);
  while (missing && count < most_runs && (at = next_fit(slab, at, length)) < SLAB_GRANULES) {
    size_t room = next_set(lent, at + length, smaller(at + missing, SLAB_GRANULES)) - at;
    size_t end = at + (room == missing ? room : room - room % length);
    mark_lent(slab, at, end, length);
    runs[count] = (struct run){address_of(slab, at), address_of(slab, end)};
    mark_resident(slab, runs[count++]);
    missing -= end - at;
    at = end;
  }
  slab->first_fit[size_class] = at;
  return count;
}

void slab_take_back(struct slab *slab, struct run run) {
  size_t from = granule_at(slab, run.start), end = granule_at(slab, run.end);
  uint64_t *lent = bitmaps_of(slab)->lent, covered = bits_from(from);
  for (size_t word = from / WORD_BITS; word * WORD_BITS < end; word++, covered = UINT64_MAX) {
    lent[word] &= ~(word == (end - 1) / WORD_BITS ? covered & bits_through(end - 1) : covered);
    slab->lent_words[word / WORD_BITS] &= ~((uint64_t)!lent[word] << word % WORD_BITS);
  }
  slab->lent -= end - from;
  slab->freed_since_survey += end - from;
  slab->unsurveyed |= pages_of(slab, run);
  slab->lowest_freed = smaller(slab->lowest_freed, from);
}

// The last few slots of a slab may each be all that holds a page, so surveys then come sooner.
bool slab_needs_survey(const struct slab *slab) {
  return slab->freed_since_survey >= smaller(SURVEY_GRANULES, slab->lent / 4);
}

static bool page_holds_nothing(const struct slab *slab, size_t page) {
  if (page == 0)
    return !slab->lent;
  const char *start = slab->start + (page << page_size_log2);
  size_t end = smaller(granule_at(slab, start + (1U << page_size_log2)) + 1, SLAB_GRANULES);
  return next_set(bitmaps_of(slab)->lent, granule_at(slab, start), end) == end;
}

void slab_survey(struct slab *slab) {
  slab->freed_since_survey = 0;
  for (uint64_t pages = slab->unsurveyed; pages; pages &= pages - 1)
    if (page_holds_nothing(slab, __builtin_ctzll(pages)))
      slab->idle |= pages & -pages;
  slab->unsurveyed = 0;
}

// Other threads may be changing other bits of these words, but not the slot's own.
size_t slab_slot_size(const struct slab *slab, const struct slot *slot) {
  size_t first = granule_at(slab, slot);
  return (next_set(bitmaps_of(slab)->last, first, SLAB_GRANULES) + 1 - first) * SLOT_GRANULE;
}

struct slot *slab_slot_around(const struct slab *slab, const void *address) {
  const struct bitmaps *bitmaps = bitmaps_of(slab);
  size_t first = granule_at(slab, address);
  while (first && is_set(bitmaps->lent, first - 1) && !is_set(bitmaps->last, first - 1))
    first--;
  return (struct slot *)address_of(slab, first);
}
