// Monitors: a recursive lock for any address, which may be held across user code. They exist only
// while they are held.
#pragma once

#include "object/side_table.h"

void monitors_init(void);

void monitor_enter(const void *key);

/// Returns false if this thread does not hold it.
bool monitor_exit(const void *key);

void monitor_wait_locked(const void *key);

/// The key of the monitor that guards reads of what lives at an address. An odd address keeps it
/// apart from the one that @synchronized takes.
FAST_PATH const void *guard_key(const void *address) { return (const char *)address + 1; }

/// Returns once no other thread holds the address's guard. The stripe's lock is dropped meanwhile.
FAST_PATH void guard_await_locked(const void *address) {
  if (unlikely(stripe_for(address)->monitor_count))
    monitor_wait_locked(guard_key(address));
}

FAST_PATH void monitor_exit_scoped(const void *const *key) { monitor_exit(*key); }

/// A reader holds this while it sends -retain to what it has read, and a writer awaits it before it
/// lets go of the old value.
#define SCOPED_GUARD(address)                                                                      \
  monitor_enter(guard_key(address));                                                               \
  ON_SCOPE_EXIT(monitor_exit_scoped) const void *const PASTE(guard_, __LINE__) = guard_key(address)
