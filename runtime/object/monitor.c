#include "object/monitor.h"

#include "base/fork.h"

#include <objc/objc-sync.h>

enum { ATTEMPTS_BEFORE_SLEEP = 8 };

static bool is_held_elsewhere(const struct side_record *record) {
  return record && record->monitor_holder && record->monitor_holder != current_thread();
}

SLOW_PATH void monitor_wait_locked(const void *key) {
  struct stripe *stripe = stripe_for(key);
  struct side_record *record;
  for (unsigned attempt = 0; is_held_elsewhere(record = side_find_locked(key)); attempt++) {
    bool sleeps = attempt >= ATTEMPTS_BEFORE_SLEEP;
    uint32_t seen = stripe->wakeups;
    record->monitor_is_awaited |= sleeps;
    lock_release(&stripe->lock);
    if (sleeps)
      futex_wait(&stripe->wakeups, seen);
    else
      back_off(attempt);
    lock_acquire(&stripe->lock);
  }
}

void monitor_enter(const void *key) {
  SCOPED_LOCK(&stripe_for(key)->lock);
  struct side_record *record = side_claim_locked(key);
  if (unlikely(is_held_elsewhere(record))) {
    monitor_wait_locked(key);
    record = side_claim_locked(key);
  }
  record->monitor_holder = current_thread();
  if (record->monitor_depth++ == 0)
    stripe_for(key)->monitor_count++;
}

bool monitor_exit(const void *key) {
  struct stripe *stripe = stripe_for(key);
  lock_acquire(&stripe->lock);
  struct side_record *record = side_find_locked(key);
  bool is_held = record && record->monitor_holder == current_thread(), must_wake = false;
  if (is_held && --record->monitor_depth == 0) {
    must_wake = record->monitor_is_awaited;
    if (unlikely(must_wake)) {
      record->monitor_is_awaited = false;
      store_relaxed(&stripe->wakeups, stripe->wakeups + 1);
    }
    record->monitor_holder = NULL;
    stripe->monitor_count--;
    side_tidy_locked(record);
  }
  lock_release(&stripe->lock);
  if (unlikely(must_wake))
    futex_wake_all(&stripe->wakeups);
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
