// Sleeping waiters all get their turn, one at a time, whichever monitors share a stripe.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>

enum { THREADS = 48, TURNS = 40, MONITORS = 4 };

/// Neighbouring addresses share a stripe, so their queues are in one list.
static _Alignas(8) char keys[MONITORS];
static long entries[MONITORS];

static void enter_and_sleep(long me) {
  for (long turn = 0; turn < TURNS; turn++) {
    long which = (me + turn) % MONITORS;
    objc_sync_enter((id)&keys[which]);
    long before = entries[which];
    if (turn % 3 == 0)
      nap(20);
    entries[which] = before + 1;
    CHECK_EQ(objc_sync_exit((id)&keys[which]), OBJC_SYNC_SUCCESS);
  }
}

static void queues_in_one_stripe(void) {
  run_threads(THREADS, enter_and_sleep);
  for (int which = 0; which < MONITORS; which++)
    CHECK_EQ(entries[which], THREADS * TURNS / MONITORS);
}

static _Thread_local BOOL is_reading;

@interface Slow : NSObject
@property(retain) Slow *value;
@end
@implementation Slow
- (instancetype)retain {
  if (is_reading)
    nap(20);
  return [super retain];
}
@end

static Slow *shared;

// A getter holds a monitor while it sends -retain. A setter waits for that one but never enters it.
static void get_or_set(long me) {
  is_reading = me % 3 == 0;
  for (long turn = 0; turn < TURNS; turn++) {
    @autoreleasepool {
      if (is_reading)
        CHECK([shared.value isKindOfClass:[Slow class]]);
      else
        shared.value = [[Slow new] autorelease];
    }
  }
}

static void waiters_that_do_not_enter(void) {
  shared = [Slow new];
  shared.value = shared;
  run_threads(THREADS / 2, get_or_set);
}

RUN_CASES(CASE(queues_in_one_stripe), CASE(waiters_that_do_not_enter))
