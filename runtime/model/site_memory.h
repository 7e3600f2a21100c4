// Memory for what sends learn. It comes straight from the kernel, so that a send in a signal
// handler need not call malloc.
//
// Locking: class_lock.
#pragma once

#include <stddef.h>

/// For up to 64 KB, which are zeroed and never freed. Returns null if there are none.
void *site_memory_take_locked(size_t size);
