// Messages on stderr. Each is one line and one write, so threads do not interleave.
#pragma once

#include "base/compiler.h"

/// Prints "objc: MESSAGE".
PRINTF_LIKE(1) void report(const char *format, ...);

/// Prints "objc: MESSAGE" and aborts.
[[noreturn]] PRINTF_LIKE(1) __attribute__((cold)) void fatal(const char *format, ...);

/// Prints a line of a call tree, and indents this thread's later lines until trace_close.
/// Returns the depth to go back to, plus one.
PRINTF_LIKE(1) __attribute__((cold)) int trace_open(const char *format, ...);

void trace_close(int opened);

/// Whether this thread is inside a node of the call tree.
bool trace_is_open(void);

static inline void trace_close_if_open(const int *opened) {
  if (unlikely(*opened))
    trace_close(*opened);
}

/// A node of the call tree. What is traced in the rest of the enclosing scope goes below it.
#define TRACE_SCOPE(enabled, ...)                                                                  \
  ON_SCOPE_EXIT(trace_close_if_open)                                                               \
  const int PASTE(trace_, __LINE__) = unlikely(enabled) ? trace_open(__VA_ARGS__) : 0

/// A leaf of the call tree.
#define TRACE_LINE(enabled, ...)                                                                   \
  (unlikely(enabled) ? trace_close(trace_open(__VA_ARGS__)) : (void)0)
