// Overrides and hooks of allocation, counting and -dealloc see every object, even one that is never
// used, and +initialize runs first.
// RUN: %check_optimised -fobjc-arc
#include "Inputs/rounds.h"

static long initialized, calls;

@interface Point2 : NSObject
@property(nonatomic) long x;
@property(nonatomic, strong) id label;
@end
@implementation Point2
+ (void)initialize {
  initialized++;
}
@end

@interface Rare : NSObject
@end
@implementation Rare
+ (void)initialize {
  calls++;
}
+ (long)one {
  return 1;
}
@end

static NOINLINE long use_briefly(long x) {
  Point2 *made = [Point2 new], *initialised = [[Point2 alloc] init];
  made.x = x;
  return made.x + initialised.x + initialized;
}

typedef void *(*Plain)(void *, SEL, void *);
static Plain original;

static void *counted(void *self, SEL _cmd, void *argument) {
  calls++;
  return original(self, _cmd, argument);
}

static void hook(Class cls, const char *name) {
  original = (Plain)replace(cls, sel_registerName(name), (IMP)counted);
}

static void check_hook(Class (*target)(id), const char *name, long calls_each_round) {
  EACH_ROUND CHECK_EQ(use_briefly(round), round + 1);
  hook(target([Point2 new]), name);
  calls = 0;
  EACH_ROUND CHECK_EQ(use_briefly(round), round + 1);
  CHECK_EQ(calls, calls_each_round * ROUNDS);
}

static Class metaclass_of(id object) { return object_getClass(object_getClass(object)); }
static Class root_of(id object) { return [NSObject class]; }

static void alloc(void) { check_hook(metaclass_of, "alloc", 2); }
static void alloc_with_zone(void) { check_hook(metaclass_of, "allocWithZone:", 2); }
static void plus_new(void) { check_hook(metaclass_of, "new", 1); }
static void init(void) { check_hook(object_getClass, "init", 2); }
static void root_init(void) { check_hook(root_of, "init", 2); }

static void dealloc_of(Class cls) {
  EACH_ROUND CHECK_EQ(use_briefly(round), round + 1);
  hook(cls, "dealloc");
  EACH_ROUND CHECK_EQ(use_briefly(round), round + 1);
  CHECK_EQ(calls, 2 * ROUNDS);
}

static void dealloc(void) { dealloc_of([Point2 class]); }
static void root_dealloc(void) { dealloc_of([NSObject class]); }

static NOINLINE void relabel(Point2 *point, __unsafe_unretained id label) {
  point.label = label;
  point.label = nil;
}

/// ARC may drop any pair but the one that the ivar's own reference needs.
static void check_counting(const char *name) {
  Point2 *point = [Point2 new], *label = [Point2 new];
  EACH_ROUND relabel(point, label);
  hook([Point2 class], name);
  Point2 *holder = [Point2 new];
  EACH_ROUND {
    long before = calls;
    relabel(holder, label);
    CHECK_LT(before, calls);
  }
}

static void retain(void) { check_counting("retain"); }
static void release(void) { check_counting("release"); }

static void last_release_clears_everything(void) {
  static char key;
  EACH_ROUND {
    __weak id weak_point, weak_label, weak_associate;
    @autoreleasepool {
      Point2 *point = [Point2 new];
      point.label = [Point2 new];
      if (round % 3 == 0)
        weak_point = point, weak_label = point.label;
      if (round % 5 == 0) {
        objc_setAssociatedObject(point, &key, [Point2 new], OBJC_ASSOCIATION_RETAIN);
        weak_associate = objc_getAssociatedObject(point, &key);
      }
    }
    CHECK(!weak_point && !weak_label && !weak_associate);
  }
}

/// A guard that vouches for a class on a rare branch must not initialise it ahead of time.
static void initialize_runs_at_first_send(void) {
  Point2 *point = [Point2 new];
  EACH_ROUND {
    point.x += 1;
    if (round >= ROUNDS / 2)
      point.x += [Rare one];
    CHECK_EQ(calls, round >= ROUNDS / 2);
  }
  CHECK_EQ(point.x, ROUNDS + ROUNDS / 2);
}

RUN_CASES(CASE(alloc), CASE(alloc_with_zone), CASE(plus_new), CASE(init), CASE(root_init),
          CASE(dealloc), CASE(root_dealloc), CASE(retain), CASE(release),
          CASE(last_release_clears_everything), CASE(initialize_runs_at_first_send))
