#include "heap/owner.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/lock.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// A revocation costs some microseconds and interrupts every running thread. A thread whose tag
// keeps being revoked early waits twice as long each time.
enum {
  OPERATIONS_PER_REVIEW = 1 << 13,
  SHORTEST_WAIT = 2, ///< In reviews.
  LONGEST_WAIT = 1 << 11,
  WORTHWHILE_NANOSECONDS = 2000000,
  SETTLING_NANOSECONDS = 20000000,
};

thread_local struct thread_state this_thread;
thread_local int32_t operations_until_review;

static struct owner {
  alignas(64) struct lock lock;
  bool active; ///< Its thread counts without atomics.
  uint32_t wait, waited;
  uint64_t active_since;
  struct thread_state *thread;
} owners[TAG_REVOKED] = {[0 ... TAG_REVOKED - 1] = {.lock = LOCK_OF_RANK(RANK_OWNER)}};

static thread_local uint8_t own_tag;
static bool ownership_disabled;

static bool membarrier(int command) {
  KEEP_ERRNO;
  return syscall(SYS_membarrier, command, 0, 0) == 0;
}

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void set_active_locked(struct owner *owner, bool active) {
  uint8_t tag = (uint8_t)(owner - owners);
  owner->active = active;
  store_relaxed(&owner->thread->tag, active ? tag : (uint8_t)TAG_REVOKED);
  store_relaxed(&owner->thread->newborn_word, WORD_ONE | (active ? tag : OWNER_NONE));
}

static void activate_locked(struct owner *owner) {
  owner->active_since = now();
  set_active_locked(owner, !load_relaxed(&ownership_disabled));
}

// A sandbox that was set up after start-up may refuse membarrier. A store is visible within
// microseconds, or at the next interrupt, so waiting some timer ticks serves too. That is too slow
// to repeat, so no thread gets its tag back.
static void fence_other_threads(void) {
  if (membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED))
    return;
  store_relaxed(&ownership_disabled, true);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  uint64_t start = now();
  for (unsigned attempt = 0; now() - start < SETTLING_NANOSECONDS; attempt++)
    back_off(attempt);
}

static void revoke_locked(struct owner *owner) {
  ASSERT_LOCKED(&owner->lock);
  if (!owner->active)
    return;
  set_active_locked(owner, false);
  fence_other_threads();
  for (unsigned attempt = 0; load_acquire(&owner->thread->counting); attempt++)
    back_off(attempt);
  if (now() - owner->active_since > WORTHWHILE_NANOSECONDS)
    owner->wait = SHORTEST_WAIT;
  else if (owner->wait < LONGEST_WAIT)
    owner->wait *= 2;
  owner->waited = 0;
}

void word_disown_slow(uint64_t *word, uint64_t value) {
  uint8_t tag = (uint8_t)value;
  // A thread's atomics cannot race with its own plain stores.
  if (tag == own_tag)
    return;
  SCOPED_LOCK(&owners[tag].lock);
  if ((uint8_t)load_acquire(word) == OWNER_NONE)
    return;
  revoke_locked(&owners[tag]);
  __atomic_fetch_and(word, ~WORD_OWNER_MASK, __ATOMIC_ACQ_REL);
}

void owner_review(void) {
  operations_until_review = OPERATIONS_PER_REVIEW;
  if (own_tag == OWNER_NONE || load_relaxed(&this_thread.tag) != TAG_REVOKED)
    return;
  struct owner *owner = &owners[own_tag];
  SCOPED_LOCK(&owner->lock);
  if (++owner->waited >= owner->wait)
    activate_locked(owner);
}

void owner_enrol(void) {
  for (unsigned tag = 1; tag < COUNT_OF(owners) && !load_relaxed(&ownership_disabled); tag++) {
    struct owner *owner = &owners[tag];
    if (load_relaxed(&owner->thread))
      continue;
    SCOPED_LOCK(&owner->lock);
    if (owner->thread)
      continue;
    store_relaxed(&owner->thread, &this_thread);
    owner->wait = SHORTEST_WAIT;
    own_tag = (uint8_t)tag;
    activate_locked(owner);
    return;
  }
}

static void vacate(struct owner *owner) {
  owner->active = false;
  store_relaxed(&owner->thread, NULL);
}

void owner_retire(void) {
  if (own_tag == OWNER_NONE)
    return;
  struct owner *owner = &owners[own_tag];
  SCOPED_LOCK(&owner->lock);
  set_active_locked(owner, false);
  vacate(owner);
  own_tag = OWNER_NONE;
}

void owners_disable(void) {
  store_relaxed(&ownership_disabled, true);
  for (struct owner *owner = owners + 1; owner < owners + COUNT_OF(owners); owner++) {
    SCOPED_LOCK(&owner->lock);
    revoke_locked(owner);
  }
}

// The child keeps its parent's membarrier registration.
static void forget_other_threads(void) {
  for (unsigned tag = 1; tag < COUNT_OF(owners); tag++)
    if (tag != own_tag)
      vacate(&owners[tag]);
}

void owners_init(bool disabled) {
  ownership_disabled = disabled || !membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
  lock_across_fork(&owners[0].lock, COUNT_OF(owners), sizeof owners[0]);
  on_fork_in_child(forget_other_threads);
}
