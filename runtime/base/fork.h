// Keeps the runtime usable in a forked child.
#pragma once

#include "base/lock.h"

/// Call it before on_fork.
void fork_init(void);

/// Has fork() take `count` locks that lie `stride` bytes apart, so that the child finds what they
/// guard in one piece. Call it once, from a constructor or before the first use.
void lock_across_fork(struct lock *first, size_t count, size_t stride);

/// pthread_atfork. The handlers may take locks.
void on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

static inline void on_fork_in_child(void (*handler)(void)) { on_fork(NULL, NULL, handler); }
