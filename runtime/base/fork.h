// Keeps the runtime usable in a forked child.
#pragma once

#include "base/lock.h"

/// Has fork() take `count` locks that lie `stride` bytes apart, so that the child finds what they
/// guard in one piece. Call it once, from a constructor or before the first use.
void lock_across_fork(struct lock *first, size_t count, size_t stride);

/// Has a forked child call `handler`, which may take locks.
void on_fork_in_child(void (*handler)(void));
