// A swizzle, an override or a change of class holds for the very next send, even between sends that
// share a guard.
// RUN: %check_optimised -fobjc-arc
// RUN: %check_optimised
#include "Inputs/rounds.h"

@interface Gauge : NSObject
@property(nonatomic) long level;
@property(nonatomic, strong) id attachment;
@end
@implementation Gauge
+ (long)limit {
  return 1;
}
- (long)reading {
  return self.level + 1;
}
@end

@interface Dial : Gauge
@end
@implementation Dial
- (long)inheritedReading {
  return [super reading];
}
@end

static long hundred(void) { return 100; }

static Dial *dial;
static void (*volatile change)(void);
static void nothing(void) {}

static NOINLINE long read_around_change(Dial *read) {
  long before = [read reading] + [read inheritedReading] + [Gauge limit];
  change();
  return before * 1000 + [read reading] + [read inheritedReading] + [Gauge limit];
}

static void check_change(void (*made)(void), long after) {
  dial = [Dial new];
  change = nothing;
  EACH_ROUND CHECK_EQ(read_around_change(dial), 3003);
  change = made;
  CHECK_EQ(read_around_change(dial), 3000 + after);
  change = nothing;
  EACH_ROUND CHECK_EQ(read_around_change(dial), after * 1001);
}

static void swizzle_getter(void) { replace([Gauge class], @selector(level), (IMP)hundred); }
static void add_override(void) { replace([Dial class], @selector(reading), (IMP)hundred); }
static void swizzle_limit(void) {
  replace(object_getClass([Gauge class]), @selector(limit), (IMP)hundred);
}
static void observe(void) {
  Class observed = objc_allocateClassPair([Dial class], "Observed", 0);
  objc_registerClassPair(observed);
  replace(observed, @selector(level), (IMP)hundred);
  object_setClass(dial, observed);
}

static void *swizzle_on_thread(void *unused) {
  swizzle_getter();
  return NULL;
}
static void join_swizzler(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, swizzle_on_thread, NULL);
  pthread_join(thread, NULL);
}

static void nested_method(void) { check_change(swizzle_getter, 203); }
static void override(void) { check_change(add_override, 102); }
static void class_method(void) { check_change(swizzle_limit, 102); }
static void new_class(void) { check_change(observe, 203); }
static void other_thread(void) { check_change(join_swizzler, 203); }

@interface Trigger : NSObject
@end
@implementation Trigger
- (void)dealloc {
  change();
#if !__has_feature(objc_arc)
  [super dealloc];
#endif
}
@end

static void dealloc_in_setter(void) {
  Gauge *gauge = [Gauge new];
  EACH_ROUND {
    BOOL is_last = round == ROUNDS - 1;
    change = is_last ? swizzle_getter : nothing;
    Trigger *trigger = [Trigger new];
    gauge.attachment = trigger;
#if __has_feature(objc_arc)
    trigger = nil;
#else
    [trigger release];
#endif
    long before = [gauge reading];
    gauge.attachment = nil;
    CHECK_EQ(before + [gauge reading], is_last ? 102 : 2);
  }
}

RUN_CASES(CASE(nested_method), CASE(override), CASE(class_method), CASE(new_class),
          CASE(other_thread), CASE(dealloc_in_setter))
