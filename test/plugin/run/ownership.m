// Rewritten sends own and release exactly what the plain sends did.
// RUN: %check_program -w -fobjc-arc -fobjc-arc-exceptions -fobjc-runtime=gnustep-2.0
#include "check.h"
#include <objc/NSObject.h>

static int live;

@interface Counted : NSObject
@property(nonatomic) Counted *next;
@end
@implementation Counted
- (instancetype)init {
  live++;
  return self;
}
- (void)dealloc {
  live--;
}
@end

@interface Throwing : Counted
@end
@implementation Throwing
- (instancetype)init {
  self = [super init];
  @throw [NSObject class];
}
@end

@interface Proxying : Counted
@end
@implementation Proxying
- (instancetype)self {
  return (id)[Counted new];
}
@end

static void unused_results_die_at_once(void) {
  (void)[[Counted alloc] init];
  CHECK_EQ(live, 0);
  (void)[Counted new];
  CHECK_EQ(live, 0);
  (void)[[Counted allocWithZone:NULL] init];
  CHECK_EQ(live, 0);
}

static void stored_results_live(void) {
  Counted *head = [[Counted alloc] init];
  head.next = [Counted new];
  head.next.next = Counted.new;
  [Counted new].next = [[Counted alloc] init];
  CHECK_EQ(live, 3);
  head = nil;
  CHECK_EQ(live, 0);
}

static void temporary_receivers_are_released(void) {
  CHECK([[Counted new] class] == [Counted class]);
  CHECK([[Counted new] isKindOfClass:[[Counted new] class]]);
  CHECK([[[Counted alloc] init] respondsToSelector:@selector(next)]);
  CHECK(live || [[Counted new] class]);
  CHECK_EQ(live, 0);
}

static void self_outlives_its_temporary_receiver(void) {
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) Counted *same = [[Counted new] self];
    CHECK_EQ(live, 1);
    __attribute__((objc_precise_lifetime)) Counted *other = [[Proxying new] self];
    CHECK_EQ(live, 2);
  }
  CHECK_EQ(live, 0);
}

static void weak_receivers(void) {
  __weak Counted *weak;
  {
    __attribute__((objc_precise_lifetime)) Counted *strong = [Counted new];
    weak = strong;
    CHECK([weak class] == [Counted class]);
  }
  CHECK([weak class] == Nil);
  CHECK_EQ(live, 0);
}

static void unwinding_releases_temporaries(void) {
  @try {
    [[Counted new] isKindOfClass:[[[Throwing alloc] init] class]];
    FAIL("nothing was thrown");
  } @catch (id caught) {
    CHECK_EQ(live, 0);
  }
}

RUN_CASES(CASE(unused_results_die_at_once), CASE(stored_results_live),
          CASE(temporary_receivers_are_released), CASE(self_outlives_its_temporary_receiver),
          CASE(weak_receivers), CASE(unwinding_releases_temporaries))
