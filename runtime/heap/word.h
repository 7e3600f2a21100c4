// Operations on a count word that are right on any thread, whoever owns it.
#pragma once

#include "heap/owner.h"

/// An object is dying from its last release on, even if -dealloc retains it.
FAST_PATH bool word_is_dying(uint64_t value) {
  return value < WORD_ONE || (value & WORD_DEALLOCATING);
}

/// Adds `amount` and sets `flags`, unless the object is dying. Returns whether it did.
FAST_PATH bool word_change_unless_dying(uint64_t *word, uint64_t amount, uint64_t flags) {
  uint64_t value;
  if (owns_word(word, &value) && !word_is_dying(value)) {
    counting_commit(word, (value + amount) | flags);
    return true;
  }
  counting_end();
  word_prepare_for_atomics(word, value);
  owner_note_slow_operation();
  while (!word_is_dying(value))
    if (__atomic_compare_exchange_n(word, &value, (value + amount) | flags, true, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
      return true;
  return false;
}

FAST_PATH void word_set_flags(uint64_t *word, uint64_t flags) {
  if (!word_change_unless_dying(word, 0, flags))
    __atomic_fetch_or(word, flags, __ATOMIC_RELAXED);
}

/// Makes every thread, the owner too, look at the object's class from now on.
FAST_PATH void word_remove_owner(uint64_t *word) {
  word_prepare_for_atomics(word, load_relaxed(word));
  __atomic_fetch_and(word, ~WORD_OWNER_MASK, __ATOMIC_RELAXED);
}

/// For a word that has been prepared for atomics, like word_release_shared.
FAST_PATH void word_retain_shared(uint64_t *word) {
  __atomic_fetch_add(word, WORD_ONE, __ATOMIC_RELAXED);
}

FAST_PATH void word_retain(uint64_t *word) {
  uint64_t value;
  if (owns_word(word, &value)) {
    counting_commit(word, value + WORD_ONE);
    return;
  }
  counting_end();
  word_prepare_for_atomics(word, value);
  owner_note_slow_operation();
  word_retain_shared(word);
}

FAST_PATH bool word_is_last_reference(uint64_t value) {
  return value < 2 * WORD_ONE && !word_is_dying(value);
}

/// The word after one release; the last one marks the object as deallocating.
FAST_PATH uint64_t word_released(uint64_t value) {
  return (value - WORD_ONE) | (word_is_last_reference(value) ? WORD_DEALLOCATING : 0);
}

/// Returns the word as it was before, which must then go to word_mark_if_last.
FAST_PATH uint64_t word_release_shared(uint64_t *word) {
  return __atomic_fetch_sub(word, WORD_ONE, __ATOMIC_ACQ_REL);
}

FAST_PATH void word_mark_if_last(uint64_t *word, uint64_t found) {
  if (word_is_last_reference(found))
    __atomic_fetch_or(word, WORD_DEALLOCATING, __ATOMIC_RELAXED);
}

/// Returns the word as it was before.
FAST_PATH uint64_t word_release(uint64_t *word) {
  uint64_t value;
  if (owns_word(word, &value)) {
    counting_commit(word, word_released(value));
    return value;
  }
  counting_end();
  owner_note_slow_operation();
  // With the only reference and no weak one, nobody else can be counting: not even the owner.
  if ((value & ~(WORD_OWNER_MASK | WORD_SIZE_MASK)) == WORD_ONE) {
    (void)load_acquire(word);
    store_relaxed(word, (value & WORD_SIZE_MASK) | WORD_DEALLOCATING);
    return value;
  }
  word_prepare_for_atomics(word, value);
  value = word_release_shared(word);
  word_mark_if_last(word, value);
  return value;
}
