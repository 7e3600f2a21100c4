// Cooperation with sanitizers and Valgrind, which are found at run time: the installed library
// serves checked programs too.
#pragma once

#include "base/compiler.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' own interface
#define SANITIZER_INTERFACE EXPORTED __attribute__((weak))
SANITIZER_INTERFACE size_t __sanitizer_get_allocated_size(const volatile void *memory);
SANITIZER_INTERFACE void __asan_report_error(void *pc, void *frame, void *stack, void *address,
                                             int is_write, size_t size);
SANITIZER_INTERFACE void __tsan_acquire(void *address);
SANITIZER_INTERFACE void __tsan_release(void *address);
// Every checked program exports these two, unlike __tsan_ignore_thread_begin. They cover reads too.
SANITIZER_INTERFACE void AnnotateIgnoreWritesBegin(const char *file, int line);
SANITIZER_INTERFACE void AnnotateIgnoreWritesEnd(const char *file, int line);
// NOLINTEND(bugprone-reserved-identifier)

static inline bool under_address_sanitizer(void) { return __asan_report_error != NULL; }
static inline bool under_thread_sanitizer(void) { return __tsan_acquire != NULL; }

/// Whether some tool tracks malloc, and so must see every object.
bool under_memory_checker(void);

// ThreadSanitizer does not see the atomics of an uninstrumented runtime, so it is told of them.
FAST_PATH void announce_acquire(void *address) {
  if (unlikely(under_thread_sanitizer()))
    __tsan_acquire(address);
}

FAST_PATH void announce_release(void *address) {
  if (unlikely(under_thread_sanitizer()))
    __tsan_release(address);
}

/// Hides a reference from leak checkers, so that a table which merely knows of an object does not
/// make it look reachable. It is its own inverse.
FAST_PATH void *disguise(const void *pointer) { return (void *)-(uintptr_t)pointer; }
