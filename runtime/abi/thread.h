// The count word, and the per-thread state that the fast paths use.
//
// Each object in the heap has one word just before it:
//
//     63 ................ 12   11 ....... 8   7 ..... 0
//        reference count          flags         owner
//
// Invariant: while a thread's `tag` equals a word's owner, no other thread writes that word, so the
//   owner needs no atomic. heap/owner.h says how another thread takes that right away.
// Invariant: a word has an owner only if its class has the default retain and release.
#pragma once

#include "abi/metadata.h"

#define WORD_OWNER_MASK UINT64_C(0xff)
#define WORD_DEALLOCATING UINT64_C(0x100)
#define WORD_WEAKLY_REFERENCED UINT64_C(0x200)
#define WORD_HAS_ASSOCIATIONS UINT64_C(0x400)
#define WORD_FREED UINT64_C(0x800)
#define WORD_NOT_READ WORD_FREED
#define WORD_ONE UINT64_C(0x1000)

enum {
  OWNER_NONE = 0,    ///< In a word: every thread uses atomics.
  TAG_REVOKED = 255, ///< In a thread: matches no word.
  SLOT_GRANULE = 16,
  LARGEST_INLINE_SLOT = 256, ///< Up to here, a slot's size is its bin's offset in `bins`.
  INLINE_BIN_COUNT = LARGEST_INLINE_SLOT / SLOT_GRANULE + 1,
};

/// A free slot. In use, `word` is the count word and the object starts at `next`.
struct slot {
  uint64_t word;
  struct slot *next;
};

/// This thread's free slots of one size.
struct bin {
  struct slot *first;
  long room; ///< How many more it takes before it is emptied into the slabs.
};

/// Keep it small: under dlopen, all libraries share about 1,600 bytes of such storage.
struct thread_state {
  uintptr_t heap_start;
  uintptr_t heap_granules; ///< The part of the heap that this thread has seen. 0 at first.
  uint8_t tag;
  int32_t site_patience; ///< Guard misses left until one is studied.
  /// Not null from before `tag` is read until the word is written. It is no bool because some
  /// processors take twice as long over a store of one byte.
  const void *counting;
  uint64_t newborn_word;
  id returned;                       ///< An autoreleased result that the caller may still claim.
  uintptr_t returned_to;             ///< The return address that it was left for.
  struct bin bins[INLINE_BIN_COUNT]; ///< Bin 0 has no slot to give.
};

_Static_assert(sizeof(struct bin) == SLOT_GRANULE, "a small slot's size is its bin's offset");
_Static_assert(offsetof(struct thread_state, site_patience) == THREAD_SITE_PATIENCE_OFFSET,
               "assembly");

#define this_thread ENTRY(thread)
extern EXPORTED _Thread_local struct thread_state this_thread
    __attribute__((tls_model("initial-exec")));
