// A pool of a million entries releases each once when popped, also when deeply nested or growing as
// it drains.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

static long deallocs, links_left;

@interface Entry : NSObject
@end
@implementation Entry
- (void)dealloc {
  deallocs++;
  if (links_left > 0) {
    links_left--;
    [[Entry new] autorelease];
  }
  [super dealloc];
}
@end

// The entries rotate through many objects, so that merging repeats of one object does not shrink
// the pool.
static void one_huge_pool(void) {
  enum { DISTINCT = 1000 };
  Entry *objects[DISTINCT];
  long laps = scaled(1000000 / DISTINCT);
  for (long i = 0; i < DISTINCT; i++)
    objects[i] = [Entry new];
  @autoreleasepool {
    for (long lap = 0; lap < laps; lap++)
      for (long i = 0; i < DISTINCT; i++)
        [[objects[i] retain] autorelease];
    CHECK_EQ([objects[0] retainCount], laps + 1);
  }
  CHECK_EQ(deallocs, 0);
  for (long i = 0; i < DISTINCT; i++)
    [objects[i] release];
  CHECK_EQ(deallocs, DISTINCT);
}

static void nested_pools(void) {
  long n = scaled(50000);
  void **tokens = malloc(n * sizeof(void *));
  CHECK(tokens);
  for (long i = 0; i < n; i++) {
    tokens[i] = objc_autoreleasePoolPush();
    [[Entry new] autorelease];
  }
  for (long i = n - 1; i > n / 2; i--) {
    objc_autoreleasePoolPop(tokens[i]);
    CHECK_EQ(deallocs, n - i);
  }
  objc_autoreleasePoolPop(tokens[0]); // takes the inner ones with it
  CHECK_EQ(deallocs, n);
  free(tokens);
}

static void grows_while_draining(void) {
  long n = links_left = scaled(100000);
  @autoreleasepool {
    [[Entry new] autorelease];
  }
  CHECK_EQ(deallocs, n + 1);
}

RUN_CASES(CASE(one_huge_pool), CASE(nested_pools), CASE(grows_while_draining))
