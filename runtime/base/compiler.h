// Compiler attributes and memory orderings under short names. Freestanding: the plugin's bitcode
// includes it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

#define FAST_PATH static inline __attribute__((always_inline))
#define SLOW_PATH __attribute__((noinline))
#define EXPORTED __attribute__((visibility("default")))
// -fvisibility does not cover declarations, which would then be reached through the GOT.
#define HIDDEN __attribute__((visibility("hidden")))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, position + 1)))
#define ON_SCOPE_EXIT(function) __attribute__((cleanup(function), unused))

#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define load_relaxed(pointer) __atomic_load_n(pointer, __ATOMIC_RELAXED)
#define load_acquire(pointer) __atomic_load_n(pointer, __ATOMIC_ACQUIRE)
/// load_relaxed that LLVM can fold into the instruction which uses it, and also hoist or merge.
#if __has_feature(thread_sanitizer)
#define load_racy(pointer) load_relaxed(pointer)
#else
#define load_racy(pointer) (*(pointer))
#endif
#define store_relaxed(pointer, value) __atomic_store_n(pointer, value, __ATOMIC_RELAXED)
#define store_release(pointer, value) __atomic_store_n(pointer, value, __ATOMIC_RELEASE)

/// Rounds up to a power of two.
FAST_PATH size_t align_up(size_t size, size_t alignment) {
  return (size + alignment - 1) & ~(alignment - 1);
}

/// Spreads addresses evenly; the high bits are the good ones.
FAST_PATH uint64_t hash_address(const void *address) {
  return (uintptr_t)address * 0x9e3779b97f4a7c15U;
}
