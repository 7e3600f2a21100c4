// Counting, allocating and sending happen between a system call and the program's look at errno,
// often unseen, so they must leave it alone. A successful malloc may change it too.
#pragma once

#include "base/compiler.h"

#include <errno.h>

// Volatile, because LLVM believes that malloc leaves errno alone.
static inline void restore_errno(const int *saved) { *(volatile int *)&errno = *saved; }

/// Puts errno back at the end of the enclosing scope.
#define KEEP_ERRNO                                                                                 \
  ON_SCOPE_EXIT(restore_errno) const int PASTE(errno_, __LINE__) = *(volatile int *)&errno
