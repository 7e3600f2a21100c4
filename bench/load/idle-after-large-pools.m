// 300 threads each drain one pool of 50,000 objects, and then sleep.
#include "../sleepers.h"

static long work(void) {
  long made = 0;
  @autoreleasepool {
    for (long i = 0; i < 50000; i++) {
      __autoreleasing id object = [NSObject new];
      made += object != nil;
    }
  }
  return made;
}
