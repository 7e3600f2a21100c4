// A weak load that races with the last release gives nil or a live object, and each object dies
// exactly once.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>

enum { ALIVE = 0x600DF00D, ROUNDS = 20000 };
static atomic_long deallocs, writers_left;
static long writers;

@interface Target : NSObject {
@public
  volatile long state;
}
@end
static __weak Target *slot;

@implementation Target
- (id)init {
  if ((self = [super init]))
    state = ALIVE;
  return self;
}
- (void)dealloc {
  CHECK_EQ(state, ALIVE);
  state = 0;
  CHECK(slot != self);
  deallocs++;
}
@end

static void inspect(Target *t) {
  if (!t)
    return;
  CHECK_EQ(t->state, ALIVE);
  dawdle(20);
  CHECK_EQ(t->state, ALIVE);
}

static void publish_and_drop(void) {
  for (long i = 0; i < ROUNDS / writers; i++) {
    __attribute__((objc_precise_lifetime)) Target *t = [[Target alloc] init];
    slot = t;
    dawdle(i % 97);
  }
  writers_left--;
}

static void loader(long me) {
  if (me < writers)
    return publish_and_drop();
  while (writers_left)
    @autoreleasepool {
      inspect(slot);
      dawdle(40);
    }
}

static void copier(long me) {
  if (me < writers)
    return publish_and_drop();
  while (writers_left)
    @autoreleasepool {
      __weak Target *mine = slot;
      dawdle(40);
      inspect(mine);
    }
}

static void race(long writer_count, void (*body)(long)) {
  writers_left = writers = writer_count;
  run_threads(writer_count + 2, body);
  CHECK_EQ(deallocs, ROUNDS);
  CHECK(slot == nil);
}

static void load(void) { race(1, loader); }
static void copy_and_destroy(void) { race(1, copier); }
static void two_writers_one_slot(void) { race(2, loader); }

static long (^__weak block_slot)(void);

static void block_racer(long me) {
  if (me == 0) {
    for (long i = 0; i < ROUNDS; i++) {
      Target *t = [[Target alloc] init];
      __attribute__((objc_precise_lifetime)) long (^block)(void) = ^{
        return (long)t->state;
      };
      block_slot = block;
      dawdle(i % 97);
    }
    writers_left--;
  }
  while (writers_left)
    @autoreleasepool {
      long (^block)(void) = block_slot;
      if (block)
        CHECK_EQ(block(), ALIVE);
      dawdle(40);
    }
}

static void weak_block(void) {
  writers_left = 1;
  run_threads(3, block_racer);
  CHECK_EQ(deallocs, ROUNDS);
  CHECK(block_slot == nil);
}

RUN_CASES(CASE(load), CASE(copy_and_destroy), CASE(two_writers_one_slot), CASE(weak_block))
