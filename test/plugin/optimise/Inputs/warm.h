// Teaches guarded sites, and proves that their guards then hold.
#pragma once

#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "../../../../runtime/abi/offsets.h"
#include "check.h"
#include "room.h"

extern _Thread_local char ENTRY(thread)[] __attribute__((tls_model("initial-exec")));

enum { ENDLESS = 1 << 30 };

/// Counts the guards that fail. The runtime studies none of the first `back_off` of them.
static NOINLINE int misses_in(void (^code)(void), int back_off) {
  volatile int *left = (int *)(ENTRY(thread) + THREAD_MISSES_OFFSET);
  *left = back_off;
  code();
  return back_off - *left;
}

static inline void teach(void (^code)(void)) {
  for (int round = 0; round < 32; round++)
    misses_in(code, 0);
}

/// Runs the code cold, while its sites learn, and warm. With -DGUARDED it must miss a guard at
/// first and none in the end.
static inline void run_until_warm(void (^code)(void), int line) {
  _objc_flush_caches([NSObject class]); // Sends may share a site, which this resets.
  int cold = misses_in(code, ENDLESS);
  teach(code);
  int warm = misses_in(code, ENDLESS);
#ifdef GUARDED
  if (!cold || warm)
    FAIL("line %d misses %d guards cold and %d warm", line, cold, warm);
#else
  (void)cold, (void)warm, (void)line;
#endif
}

#define WARM(...)                                                                                  \
  run_until_warm(                                                                                  \
      ^{                                                                                           \
        __VA_ARGS__;                                                                               \
      },                                                                                           \
      __LINE__)
