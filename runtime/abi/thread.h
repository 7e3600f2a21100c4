// The count word, and the per-thread state that the fast paths use.
//
// Each object in the heap has one word just before it:
//
//     63 ................ 17   16 ..... 12   11 ....... 8   7 ..... 0
//        reference count        slot size        flags         owner
//
// The size is in granules, or 0 for a slot that is too large for the inline bins.
//
// Invariant: while a thread's `tag` equals a word's owner, no other thread writes that word, so the
//   owner needs no atomic. heap/owner.h says how another thread takes that right away.
// Invariant: a word has an owner only if its class has the default retain and release.
#pragma once

#include "abi/metadata.h"
#include "abi/slots.h"

#define WORD_OWNER_MASK UINT64_C(0xff)
#define WORD_DEALLOCATING UINT64_C(0x100)
#define WORD_WEAKLY_REFERENCED UINT64_C(0x200)
#define WORD_HAS_ASSOCIATIONS UINT64_C(0x400)
#define WORD_HAS_SIDE_STATE (WORD_WEAKLY_REFERENCED | WORD_HAS_ASSOCIATIONS)
#define WORD_FREED UINT64_C(0x800)
#define WORD_NOT_READ WORD_FREED
#define WORD_SIZE_MASK UINT64_C(0x1f000)
#define WORD_SIZE_SHIFT 8 ///< From a size in bytes to its place in the word.
#define WORD_ONE UINT64_C(0x20000)

enum {
  OWNER_NONE = 0,    ///< In a word: every thread uses atomics.
  TAG_REVOKED = 255, ///< In a thread: matches no word.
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
  int32_t misses_until_study; ///< See dispatch/site_miss.c.
  /// Not null from before `tag` is read until the word is written. It is no bool because some
  /// processors take twice as long over a store of one byte.
  const void *counting;
  uint64_t newborn_word;             ///< But for the size.
  id returned;                       ///< An autoreleased result that the caller may still claim.
  uintptr_t returned_to;             ///< The return address that it was left for.
  struct bin bins[INLINE_BIN_COUNT]; ///< Bin 0 has no slot to give.
};

static_assert(sizeof(struct bin) == SLOT_GRANULE, "a small slot's size is its bin's offset");
static_assert(offsetof(struct thread_state, misses_until_study) == THREAD_MISSES_OFFSET,
              "assembly");

#define this_thread ENTRY(thread)
extern EXPORTED thread_local struct thread_state this_thread
    __attribute__((tls_model("initial-exec")));
