// Every object exists again once something could tell, even one that was made before the change.
// RUN: %check_escape
// RUN: env OBJC_PRINT_LIVE_OBJECTS=YES CASE=counted %run %t 2>&1 | FileCheck %s --check-prefix=CENSUS
// RUN: env OBJC_TRACE_ALLOC=Tagged CASE=counted %run %t 2>&1 | grep -c 'initInstanceIsa' | grep -x 1000
// CENSUS: 1000 0 Tagged
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

static int calls;
static IMP original;
static void (*meanwhile)(void);

static NOINLINE void unknown(void) {
  if (meanwhile)
    meanwhile();
}

NOINLINE long use(long value) {
  // CHECK: observed.m:[[@LINE+1]]:{{.*}} this Tagged is not allocated
  Tagged *tagged = [[Tagged alloc] initWithValue:value tag:[Token new]];
  unknown();
  return tagged.value;
}

static void *spy(void *self, SEL command) {
  calls++;
  return ((void *(*)(void *, SEL))original)(self, command);
}

static void hook(Class cls, const char *name) {
  SEL selector = sel_registerName(name);
  original = class_getMethodImplementation(cls, selector);
  class_replaceMethod(cls, selector, (IMP)spy, "@@:");
}

static void expect_calls_after(void (*change)(void), BOOL is_in_mid_life) {
  WARM(CHECK_EQ(use(1), 1));
  if (is_in_mid_life)
    meanwhile = change;
  else
    change();
  CHECK_EQ(use(2), 2);
  CHECK(calls > 0);
  meanwhile = NULL;
  int before = calls;
  teach(^{
    CHECK_EQ(use(3), 3);
  });
  CHECK(calls >= before + 32);
  CHECK_EQ(live_tokens, 0);
}

static void hook_alloc(void) { hook(object_getClass([Tagged class]), "alloc"); }
static void hook_dealloc(void) { hook([Number class], "dealloc"); }
static void hook_release(void) { hook([Tagged class], "release"); }
static void hook_destructor(void) { hook([Tagged class], ".cxx_destruct"); }

static void allocation(void) { expect_calls_after(hook_alloc, NO); }
static void dealloc(void) { expect_calls_after(hook_dealloc, NO); }
static void dealloc_in_mid_life(void) { expect_calls_after(hook_dealloc, YES); }
static void release_in_mid_life(void) { expect_calls_after(hook_release, YES); }
static void destructor_in_mid_life(void) { expect_calls_after(hook_destructor, YES); }

static void counted(void) {
  for (int i = 0; i < 1000; i++)
    CHECK_EQ(use(i), i);
}

RUN_CASES(CASE(allocation), CASE(dealloc), CASE(dealloc_in_mid_life), CASE(release_in_mid_life),
          CASE(destructor_in_mid_life), CASE(counted))
