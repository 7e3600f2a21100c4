// A retain count goes past 2^21 and back, exact all the way, and only the last release deallocates.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

static long deallocs;

@interface Popular : NSObject
@end
@implementation Popular
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

static BOOL near_power_of_two(long n) {
  return !(n & (n - 1)) || !(n & (n + 1)) || !((n - 1) & (n - 2));
}

static void up_and_back(void) {
  long top = scaled(1L << 21) + 1000, count = 1;
  Popular *o = [[Popular alloc] init];
  id slot;
  objc_initWeak(&slot, o);
  while (count < top) {
    [o retain];
    if (near_power_of_two(++count))
      CHECK_EQ([o retainCount], count);
  }
  CHECK_EQ([o retainCount], top);
  CHECK(objc_loadWeakRetained(&slot) == o);
  [o release];
  while (count > 1) {
    [o release];
    if (near_power_of_two(--count))
      CHECK_EQ([o retainCount], count);
  }
  CHECK_EQ(deallocs, 0);
  [o release];
  CHECK_EQ(deallocs, 1);
  CHECK(objc_loadWeakRetained(&slot) == nil);
  o = [[Popular alloc] init]; // Probably the same address: nothing is left over.
  CHECK_EQ([o retainCount], 1);
  [o release];
}

RUN_CASES(CASE(up_and_back))
