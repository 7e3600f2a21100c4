// Eight threads retaining and releasing the same object lose no count, and -dealloc runs once,
// after the last release.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 8, OBJECTS = 10000, BATCH = 500 };
static atomic_long deallocs;
static BOOL expect_marks;

@interface Shared : NSObject {
@public
  char marks[THREADS];
}
@end
@implementation Shared
- (void)dealloc {
  for (int i = 0; expect_marks && i < THREADS; i++)
    CHECK_EQ(marks[i], 1);
  deallocs++;
  [super dealloc];
}
@end
@interface OtherShared : Shared
@end
@implementation OtherShared
@end

static Shared *one, *many[OBJECTS];
static long burst, bursts;

static void up_and_down(long me) {
  for (long n = 0; n < bursts; n++) {
    for (long i = 0; i < burst; i++)
      me & 1 ? [one retain] : objc_retain(one);
    for (long i = 0; i < burst; i++)
      me & 2 ? [one release] : objc_release(one);
  }
}

static void contend(long held, long burst_length, long burst_count) {
  deallocs = 0;
  one = [[Shared alloc] init];
  for (long i = 1; i < held; i++)
    [one retain];
  burst = burst_length;
  bursts = burst_count;
  run_threads(THREADS, up_and_down);
  CHECK_EQ(deallocs, 0);
  CHECK_EQ([one retainCount], held);
  for (long i = 1; i < held; i++)
    [one release];
  CHECK_EQ(deallocs, 0);
  [one release];
  CHECK_EQ(deallocs, 1);
}

static void pairs(void) {
  for (int n = 0; n < 4; n++)
    contend(1, 1, 50000);
}
static void long_bursts(void) {
  for (int n = 0; n < 2; n++)
    contend(1, 150000, 1);
}

// Wherever an inline count overflows, it is likely to be at a power of two.
static void around_powers_of_two(void) {
  for (int bit = 7; bit <= 20; bit++)
    contend((1L << bit) - 100, 200, 60);
}

static void mark_and_release(long me) {
  for (long i = 0; i < OBJECTS; i++) {
    if (i % BATCH == 0)
      meet_at_gate();
    many[i]->marks[me] = 1;
    [many[i] release];
  }
}

static void last_release_sees_every_write(void) {
  expect_marks = YES;
  for (long i = 0; i < OBJECTS; i++) {
    many[i] = [Shared new];
    for (int t = 1; t < THREADS; t++)
      [many[i] retain];
  }
  run_threads(THREADS, mark_and_release);
  CHECK_EQ(deallocs, OBJECTS);
}

// Thread 0 changes what may share a word with the count: the weak flag and the class.
static atomic_long cursor;
static id weak_slots[OBJECTS];

static void edit_or_count(long me) {
  for (long i; (i = cursor) < OBJECTS;) {
    if (me == 0) {
      dawdle(100);
      objc_initWeak(&weak_slots[i], many[i]);
      object_setClass(many[i], [OtherShared class]);
      cursor++;
    } else {
      [many[i] retain];
      [many[i] release];
    }
  }
}

static void header_edited_while_counting(void) {
  [OtherShared class];
  for (long i = 0; i < OBJECTS; i++)
    many[i] = [Shared new];
  run_threads(3, edit_or_count);
  CHECK_EQ(deallocs, 0);
  for (long i = 0; i < OBJECTS; i++) {
    CHECK(object_getClass(many[i]) == [OtherShared class]);
    CHECK_EQ([many[i] retainCount], 1);
    [many[i] release];
    CHECK(objc_loadWeakRetained(&weak_slots[i]) == nil);
    objc_destroyWeak(&weak_slots[i]);
  }
  CHECK_EQ(deallocs, OBJECTS);
}

RUN_CASES(CASE(pairs), CASE(long_bursts), CASE(around_powers_of_two),
          CASE(last_release_sees_every_write), CASE(header_edited_while_counting))
