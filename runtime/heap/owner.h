// Ownership of count words. An object belongs to the thread that allocated it, which counts it with
// plain loads and stores. The first time another thread must write the word, it revokes:
//
//   1. It sets the owner's `tag` to one that matches nothing.
//   2. membarrier() makes every running thread execute a fence. The owner has now either seen the
//      new tag, or made its `counting` flag visible.
//   3. It waits for `counting` to clear, and then removes the owner from that one word for good.
//
// A revoked thread uses atomics and allocates objects with no owner. After enough atomics to pay
// for another revocation it takes its tag back, and with it every word that still bears the tag.
//
// Locking: each tag has a lock, held to revoke it, to take it back and to remove it from a word.
#pragma once

#include "fast/count.h"

void owners_init(bool disabled);

/// Gives this thread a tag, if one of the 254 is free.
void owner_enrol(void);
void owner_retire(void);

/// Revokes every tag for good. For when a class with live instances overrides retain or release.
void owners_disable(void);

void word_disown_slow(uint64_t *word, uint64_t value);

/// Every so many operations, a thread looks whether it is revoked and has waited long enough.
extern HIDDEN thread_local int32_t operations_until_review;
void owner_review(void);

/// counting_begin for any word. A thread that has not used the heap has a tag of zero.
FAST_PATH bool owns_word(const uint64_t *word, uint64_t *value) {
  return counting_begin(word, value) && (*value & WORD_OWNER_MASK) != OWNER_NONE;
}

/// Makes it safe for this thread to use atomics on a word that it last saw as `value`.
FAST_PATH void word_prepare_for_atomics(uint64_t *word, uint64_t value) {
  if (unlikely(value & WORD_OWNER_MASK))
    word_disown_slow(word, value);
}

/// Counts an operation that a tag might have made cheaper. Returns false while a review is due.
FAST_PATH bool owner_count_slow_operation(void) { return --operations_until_review >= 0; }

FAST_PATH void owner_note_slow_operation(void) {
  if (unlikely(!owner_count_slow_operation()))
    owner_review();
}
