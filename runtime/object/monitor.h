// Monitors: a recursive lock for any address, which may be held across user code. They exist only
// while they are held.
//
// Threads that find one held sleep in a queue, and an exit wakes only the first. The monitor is not
// handed over: a running thread may take it meanwhile, which saves a context switch for each entry.
//
//     A holds it     B and C queue and sleep
//     A exits        B is woken, and stays first in the queue
//     A enters       B finds it held, and sleeps again
//     A exits        B is woken, leaves the queue and enters; its exit will wake C
//
// Invariant: while a monitor is free, its first waiter has been woken.
// Locking: the lock of the key's stripe guards the monitor and its queue.
#pragma once

#include "object/side_table.h"

void monitors_init(void);

void monitor_enter(const void *key);

/// Returns false if this thread does not hold it.
bool monitor_exit(const void *key);

/// Returns once no other thread holds the monitor. The stripe's lock is dropped meanwhile.
void monitor_await_locked(const void *key);

/// The key of an address's access monitor. Being odd keeps it apart from what @synchronized takes.
FAST_PATH const void *access_key(const void *address) { return (const char *)address + 1; }

FAST_PATH void access_await_locked(const void *address) {
  ASSERT_LOCKED(&stripe_for(address)->lock);
  if (unlikely(stripe_for(address)->monitor_count))
    monitor_await_locked(access_key(address));
}

FAST_PATH void monitor_exit_scoped(const void *const *key) { monitor_exit(*key); }

/// A reader holds the access monitor while it sends -retain to what it has read, and a writer
/// awaits it before it lets go of the old value:
///
///     getter                          setter
///     enters, and reads the ivar
///     sends -retain                   finds the monitor held, and waits
///     exits                           stores the new value, and releases the old
#define SCOPED_ACCESS(address)                                                                     \
  monitor_enter(access_key(address));                                                              \
  ON_SCOPE_EXIT(monitor_exit_scoped)                                                               \
  const void *const PASTE(access_, __LINE__) = access_key(address)
