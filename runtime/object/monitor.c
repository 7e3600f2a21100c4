#include "object/monitor.h"

#include "base/fork.h"

#include <objc/objc-sync.h>

enum { ATTEMPTS_BEFORE_SLEEP = 8 };

/// A sleeping thread's place in the queue for one monitor. It lies on that thread's stack.
struct waiter {
  const void *key;
  uint32_t is_woken; ///< What the thread sleeps on.
  struct waiter *next;
  struct waiter *last, *next_queue; ///< Kept up only in a queue's first waiter.
};

static bool is_held_elsewhere(const struct side_record *record) {
  return record && record->monitor_holder && record->monitor_holder != current_thread();
}

// Returns the link to the queue's first waiter, or the null link where a new queue belongs.
static struct waiter **queue_locked(const void *key) {
  ASSERT_LOCKED(&stripe_for(key)->lock);
  struct waiter **link = &stripe_for(key)->queues;
  while (*link && (*link)->key != key)
    link = &(*link)->next_queue;
  return link;
}

static void join_queue_locked(struct waiter *waiter) {
  ASSERT_LOCKED(&stripe_for(waiter->key)->lock);
  struct waiter **first = queue_locked(waiter->key);
  *(*first ? &(*first)->last->next : first) = waiter;
  (*first)->last = waiter;
}

static void leave_queue_locked(const struct waiter *waiter) {
  ASSERT_LOCKED(&stripe_for(waiter->key)->lock);
  struct waiter **first = queue_locked(waiter->key);
  assert(*first == waiter && "only the first waiter is ever woken");
  if (waiter->next) {
    waiter->next->last = waiter->last;
    waiter->next->next_queue = waiter->next_queue;
  }
  *first = waiter->next ?: waiter->next_queue;
}

// Returns the word to wake; null if nobody waits, or if the first waiter is on its way already.
static uint32_t *call_first_waiter_locked(const void *key) {
  ASSERT_LOCKED(&stripe_for(key)->lock);
  struct waiter *first = *queue_locked(key);
  if (!first || first->is_woken)
    return NULL;
  store_relaxed(&first->is_woken, true);
  return &first->is_woken;
}

static SLOW_PATH void wait_until_free_locked(const void *key) {
  ASSERT_LOCKED(&stripe_for(key)->lock);
  struct lock *lock = &stripe_for(key)->lock;
  // Spinning pays only if the monitor is held briefly, and a queue shows that it is not.
  for (unsigned attempt = 0; attempt < ATTEMPTS_BEFORE_SLEEP && !*queue_locked(key); attempt++) {
    lock_release(lock);
    back_off(attempt);
    lock_acquire(lock);
    if (!is_held_elsewhere(side_find_locked(key)))
      return;
  }
  struct waiter waiter = {.key = key};
  join_queue_locked(&waiter);
  do {
    store_relaxed(&waiter.is_woken, false);
    lock_release(lock);
    while (!load_relaxed(&waiter.is_woken))
      futex_wait(&waiter.is_woken, false);
    lock_acquire(lock);
  } while (is_held_elsewhere(side_find_locked(key)));
  leave_queue_locked(&waiter);
}

void monitor_await_locked(const void *key) {
  ASSERT_LOCKED(&stripe_for(key)->lock);
  if (!is_held_elsewhere(side_find_locked(key)))
    return;
  wait_until_free_locked(key);
  // This thread does not enter, so no exit of its own will wake the next.
  uint32_t *next = call_first_waiter_locked(key);
  if (next)
    futex_wake_all(next);
}

void monitor_enter(const void *key) {
  SCOPED_LOCK(&stripe_for(key)->lock);
  struct side_record *record = side_claim_locked(key);
  if (unlikely(is_held_elsewhere(record))) {
    wait_until_free_locked(key);
    record = side_claim_locked(key);
  }
  assert(!is_held_elsewhere(record));
  record->monitor_holder = current_thread();
  if (record->monitor_depth++ == 0)
    stripe_for(key)->monitor_count++;
}

bool monitor_exit(const void *key) {
  struct stripe *stripe = stripe_for(key);
  lock_acquire(&stripe->lock);
  struct side_record *record = side_find_locked(key);
  bool is_held = record && record->monitor_holder == current_thread();
  uint32_t *next = NULL;
  if (is_held && --record->monitor_depth == 0) {
    if (unlikely(stripe->queues))
      next = call_first_waiter_locked(key);
    record->monitor_holder = NULL;
    stripe->monitor_count--;
    side_tidy_locked(record);
  }
  lock_release(&stripe->lock);
  // The waiter may be gone by now. Whoever sleeps at its address then wakes for no reason, which
  // every user of a futex must allow for.
  if (unlikely(next))
    futex_wake_all(next);
  return is_held;
}

int objc_sync_enter(id object) {
  if (object)
    monitor_enter(object);
  return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object) {
  return !object || monitor_exit(object) ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

static void free_monitors_of_other_threads(void) {
  for (struct stripe *stripe = stripes; stripe < stripes + COUNT_OF(stripes); stripe++) {
    stripe->queues = NULL;
    for (size_t i = 0; stripe->count && i <= stripe->bucket_mask; i++) {
      for (struct side_record *record = stripe->buckets[i]; record; record = record->next) {
        if (is_held_elsewhere(record)) {
          record->monitor_holder = NULL;
          record->monitor_depth = 0;
          stripe->monitor_count--;
        }
      }
    }
  }
}

void monitors_init(void) { on_fork_in_child(free_monitors_of_other_threads); }
