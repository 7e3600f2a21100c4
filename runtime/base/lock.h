// The runtime's locks. They guard short stretches and are never held across user code, so taking
// one is at most one atomic and dropping it is a store. Waits that can be long use the futex calls.
//
// Invariant: a thread takes locks in rising rank, and locks of one rank in rising address. Builds
//   with assertions check the ranks.
#pragma once

#include "base/checkers.h"
#include "base/compiler.h"

#include <assert.h>
#include <sys/single_threaded.h>

enum lock_rank {
  RANK_OUTER, ///< For a table that calls into the rest of the runtime while it is locked.
  RANK_CLASSES,
  RANK_SELECTORS,
  RANK_SIDE_TABLE,
  RANK_OWNER,
  RANK_REGIONS,
  RANK_SLABS,
  RANK_LEAF, ///< For a table that takes no other lock.
  RANK_COUNT
};

struct lock {
  uint32_t held; ///< No bool: some processors are slow to store one byte.
  uint8_t rank;
  bool is_skipped_by_fork;
};

#define LOCK_OF_RANK(lock_rank) {.rank = (lock_rank)}

void lock_wait(struct lock *lock);
bool lock_note_taken(const struct lock *lock);
bool lock_note_dropped(const struct lock *lock);

/// Such a thread needs no atomics. The runtime starts no other, and runs no user code under a lock.
FAST_PATH bool is_only_thread(void) { return __libc_single_threaded; }

/// Returns whether it was held already.
FAST_PATH bool lock_test_and_set(struct lock *lock) {
  if (!is_only_thread())
    return __atomic_exchange_n(&lock->held, true, __ATOMIC_ACQUIRE);
  bool was_held = load_relaxed(&lock->held);
  store_relaxed(&lock->held, true);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return was_held;
}

FAST_PATH struct lock *lock_acquire(struct lock *lock) {
  assert(lock_note_taken(lock) && "locks are taken in rising rank");
  if (unlikely(lock_test_and_set(lock)))
    lock_wait(lock);
  announce_acquire(lock);
  return lock;
}

FAST_PATH bool lock_try_acquire(struct lock *lock) {
  if (lock_test_and_set(lock))
    return false;
  assert(lock_note_taken(lock) && "locks are taken in rising rank");
  announce_acquire(lock);
  return true;
}

FAST_PATH void lock_release(struct lock *lock) {
  assert(lock_note_dropped(lock) && "the lock is held");
  announce_release(lock);
  store_release(&lock->held, false);
}

FAST_PATH void lock_release_scoped(struct lock *const *lock) { lock_release(*lock); }

/// Holds the lock to the end of the enclosing scope.
#define SCOPED_LOCK(address)                                                                       \
  ON_SCOPE_EXIT(lock_release_scoped)                                                               \
  struct lock *const PASTE(held_, __LINE__) = lock_acquire(address)

#define ASSERT_LOCKED(address) assert(load_relaxed(&(address)->held))

/// Lets other threads run, more generously as `attempt` grows from 0.
void back_off(unsigned attempt);

/// Sleeps unless `*word` has moved on from `seen`. It may wake for no reason.
void futex_wait(uint32_t *word, uint32_t seen);
void futex_wake_all(uint32_t *word);

/// Tells live threads apart, and stays the same in a forked child. Never null.
FAST_PATH void *current_thread(void) { return __builtin_thread_pointer(); }
