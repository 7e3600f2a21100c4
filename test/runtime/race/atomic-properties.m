// An atomic getter returns a whole, live value while other threads set it, and the old value's
// -dealloc may use the property.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>

enum { ALIVE = 0x600DF00D, TURNS = 15000 };
typedef struct {
  long a, b, c, d, e;
} Wide;
static atomic_long births, deaths;

@interface Value : NSObject {
@public
  volatile long state;
}
@end
@implementation Value
- (id)init {
  if ((self = [super init])) {
    state = ALIVE;
    births++;
  }
  return self;
}
- (id)copy {
  return [Value new];
}
- (id)copyWithZone:(void *)zone {
  return [Value new];
}
- (void)dealloc {
  CHECK_EQ(state, ALIVE);
  state = 0;
  deaths++;
}
@end

@interface Holder : NSObject
@property(atomic, strong) Value *held;
@property(atomic, copy) Value *copied;
@property(atomic) Wide wide;
@end
@implementation Holder
@end

static Holder *holder;

static void strong_turns(long me) {
  for (long i = 0; i < TURNS; i++)
    @autoreleasepool {
      if (me & 1)
        holder.held = [Value new];
      else
        CHECK_EQ(holder.held->state, ALIVE);
    }
}

static void copy_turns(long me) {
  Value *original = [Value new];
  for (long i = 0; i < TURNS; i++)
    @autoreleasepool {
      if (me & 1)
        holder.copied = original;
      else
        CHECK_EQ(holder.copied->state, ALIVE);
    }
}

static void struct_turns(long me) {
  for (long i = 0; i < TURNS; i++) {
    if (me & 1) {
      holder.wide = (Wide){i, i, i, i, i};
      continue;
    }
    Wide w = holder.wide;
    CHECK(w.a == w.b && w.b == w.c && w.c == w.d && w.d == w.e);
  }
}

static void race(void (*body)(long)) {
  @autoreleasepool {
    holder = [Holder new];
    holder.held = [Value new];
    holder.copied = [Value new];
    run_threads(4, body);
    holder = nil;
  }
  CHECK_EQ(deaths, births);
}

static void strong_property(void) { race(strong_turns); }
static void copy_property(void) { race(copy_turns); }
static void struct_property(void) { race(struct_turns); }

@interface Nosy : Value
@end
@implementation Nosy
- (void)dealloc {
  CHECK(holder.held == nil);
}
@end

static void old_value_reads_property_in_dealloc(void) {
  holder = [Holder new];
  @autoreleasepool {
    holder.held = [Nosy new];
  }
  @autoreleasepool {
    holder.held = nil;
  }
  CHECK_EQ(deaths, 1);
}

RUN_CASES(CASE(strong_property), CASE(copy_property), CASE(struct_property),
          CASE(old_value_reads_property_in_dealloc))
