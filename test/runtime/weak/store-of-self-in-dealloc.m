// Storing a deallocating object in a weak variable stores nil (the ARC specification; objc4
// aborts).
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static __weak id lastSeen;
static int deallocs;

// Out of line, or the optimiser forwards the stored value without asking the runtime.
NOINLINE static int isClear(void) { return lastSeen == nil; }

@interface Leaving : NSObject
@end
@implementation Leaving
- (void)dealloc {
  lastSeen = self;
  CHECK(isClear());
  deallocs++;
}
@end

int main(void) {
  @autoreleasepool {
    (void)[Leaving new];
  }
  CHECK(deallocs == 1);
  CHECK(isClear());
  return 0;
}
