// Retain and release for objects that this thread owns, which take no atomic.
#pragma once

#include "fast/object.h"

/// Reads the word and says whether this thread owns it. If so the word stays its own until
/// counting_end. Either way counting_end must follow, before anything that can wait.
FAST_PATH bool counting_begin(const uint64_t *word, uint64_t *value) {
  // The fence keeps the compiler from reordering these; the processor is dealt with by the thread
  // that revokes.
  store_relaxed(&this_thread.counting, (const void *)(word + 1));
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  *value = load_relaxed(word);
  return (uint8_t)*value == load_racy(&this_thread.tag);
}

FAST_PATH void counting_end(void) { store_release(&this_thread.counting, NULL); }

FAST_PATH void counting_commit(uint64_t *word, uint64_t value) {
  store_release(word, value);
  counting_end();
}

// These say whether they have counted. If not, `counting` may still be set, and `word` is what was
// read since, or WORD_NOT_READ.
FAST_PATH bool try_retain_owned(id object, uint64_t *word) {
  *word = WORD_NOT_READ;
  if (unlikely(!is_in_seen_heap(object)) || unlikely(!counting_begin(&slot_of(object)->word, word)))
    return false;
  counting_commit(&slot_of(object)->word, *word + WORD_ONE);
  return true;
}

FAST_PATH bool try_release_owned(id object, uint64_t *word) {
  *word = WORD_NOT_READ;
  if (unlikely(!is_in_seen_heap(object)) ||
      unlikely(!counting_begin(&slot_of(object)->word, word)) || unlikely(*word < 2 * WORD_ONE))
    return false;
  counting_commit(&slot_of(object)->word, *word - WORD_ONE);
  return true;
}

// The runtime's own objc_retain and objc_release go on inline where other callers leave, so the way
// out is a parameter.
FAST_PATH id retain_or(id (*otherwise)(id, uint64_t), id object) {
  uint64_t word;
  return try_retain_owned(object, &word) || !object ? object : otherwise(object, word);
}

FAST_PATH void release_or(void (*otherwise)(id, uint64_t), id object) {
  uint64_t word;
  if (!try_release_owned(object, &word) && object)
    otherwise(object, word);
}

FAST_PATH id retain_fast(id object) { return retain_or(retain_slow, object); }
FAST_PATH void release_fast(id object) { release_or(release_slow, object); }

FAST_PATH void store_strong_fast(id *location, id object) {
  id old = *location;
  if (object == old)
    return;
  *location = retain_fast(object);
  release_fast(old);
}

/// Retains what a weak or atomic variable holds, with no lock, if this thread owns it. No other
/// thread can then free it: that thread would first have to revoke, which waits for us.
FAST_PATH bool try_load_masked(id *location, uintptr_t mask, id *object) {
  id stored = load_acquire(location);
  *object = (id)((uintptr_t)stored ^ mask);
  if (!is_in_seen_heap(*object)) {
    *object = nil;
    return !stored;
  }
  // Another thread's object may be freed at any moment, and its memory reused for a larger one
  // whose ivars look like a count word. The heap stays mapped, so these checks can follow the
  // reads:
  //
  //   1. The variable holds the object after the count of lendings is read, so it was alive then.
  //   2. That count is the same after the word is read, so the word still begins a slot.
  //   3. The word names this thread, which has allocated nothing meanwhile, so it is that object's.
  uint64_t lendings_before = load_acquire(lendings_around(*object)), word;
  if (unlikely(load_acquire(location) != stored))
    return false;
  bool owned = counting_begin(&slot_of(*object)->word, &word);
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  if (likely(owned && !(word & WORD_DEALLOCATING) &&
             load_relaxed(lendings_around(*object)) == lendings_before)) {
    counting_commit(&slot_of(*object)->word, word + WORD_ONE);
    return true;
  }
  counting_end();
  return false;
}

FAST_PATH bool try_load_owned(id *location, id *object) {
  return try_load_masked(location, 0, object);
}

/// Set in a weak variable that refers to a mortal object, so that leak checkers do not follow it.
/// It is the bit that tells the kernel's addresses from the program's, which no pointer tag covers.
#ifdef __aarch64__
#define WEAK_MASK ((uintptr_t)1 << 55)
#else
#define WEAK_MASK ((uintptr_t)1 << 63)
#endif

FAST_PATH bool try_load_weak(id *location, id *object) {
  return try_load_masked(location, WEAK_MASK, object);
}
