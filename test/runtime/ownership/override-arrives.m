// An override of -retain reaches objects that threads own and are counting at that moment.
// RUN: %cc -O2 %s -o %t && %run %t
#include "Inputs/Tracked.h"

static _Thread_local long overridden_retains;
static int has_arrived;

static id counting_retain(id self, SEL command) {
  overridden_retains++;
  return _objc_rootRetain(self);
}

static void count_or_override(long index) {
  Tracked *object = [Tracked new];
  CHECK(owner_of(object));
  meet_at_gate();
  if (index == 0) {
    class_addMethod([Tracked class], @selector(retain), (IMP)counting_retain, "@16@0:8");
    __atomic_store_n(&has_arrived, 1, __ATOMIC_RELEASE);
  }
  while (!__atomic_load_n(&has_arrived, __ATOMIC_ACQUIRE))
    count_up_and_down(object, 10);
  // Long enough for a revoked thread to take its tag back, were that allowed.
  overridden_retains = 0;
  count_up_and_down(object, 40000);
  CHECK_EQ(overridden_retains, 40000);
  CHECK_EQ([object retainCount], 1);
  [object release];
}

static void added_while_threads_count(void) {
  run_threads(4, count_or_override);
  CHECK_EQ(live, 0);
}

static void object_moved_to_an_overriding_class(void) {
  Tracked *moved = [Tracked new], *other = [Tracked new];
  Class cls = objc_allocateClassPair([Tracked class], "Overriding", 0);
  class_addMethod(cls, @selector(retain), (IMP)counting_retain, "@16@0:8");
  objc_registerClassPair(cls);
  object_setClass(moved, cls);
  count_up_and_down(moved, 100);
  count_up_and_down(other, 100);
  CHECK_EQ(overridden_retains, 100);
  CHECK(owner_of(other));
}

RUN_CASES(CASE(added_while_threads_count), CASE(object_moved_to_an_overriding_class))
