// After a guard fails, no other is tried before the next unknown call or the loop's next iteration.
// RUN: %warm_cc -fobjc-arc %s -o %t && %run %t
#include "Inputs/warm.h"

@interface Box : NSObject
@property(nonatomic) int width;
@end
@implementation Box
@end

static Box *plain, *odd;
static void (*volatile unknown)(void);
static volatile int five = 5;

static void do_nothing(void) {}
static int seven(void) { return 7; }

static NOINLINE int both(Box *a, Box *b) { return a.width + b.width; }

static NOINLINE int both_across_a_call(Box *a, Box *b) {
  int first = a.width;
  unknown();
  return first + b.width;
}

static NOINLINE int both_in_a_loop(Box *a, Box *b) {
  int sum = 0;
  for (int left = five; left; left--)
    sum += a.width + b.width;
  return sum;
}

static void expect(int (*code)(Box *, Box *), Box *a, Box *b, int result, int misses) {
  WARM(code(plain, plain));
  int counted = misses_in(
      ^{
        CHECK_EQ(code(a, b), result);
      },
      ENDLESS);
  CHECK_EQ(counted, misses);
}

int main(void) {
  unknown = do_nothing;
  Class subclass = objc_allocateClassPair([Box class], "Odd", 0);
  class_addMethod(subclass, @selector(width), (IMP)seven, "i16@0:8");
  objc_registerClassPair(subclass);
  odd = [subclass new];
  plain = [Box new];
  plain.width = 1;

  expect(both, plain, odd, 8, 1);
  expect(both, odd, plain, 8, 1);
  expect(both, odd, odd, 14, 1);
  expect(both_across_a_call, odd, odd, 14, 2);
  expect(both_in_a_loop, odd, odd, 70, 5);
}
