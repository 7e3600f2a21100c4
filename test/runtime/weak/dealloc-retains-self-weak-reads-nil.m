// Inside -dealloc, weak references read nil, yet a block can retain self without a second -dealloc.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static __weak id watcher;
static int deallocs;
static int (^pending)(void);

@interface Closing : NSObject {
@public
  int mark;
}
@end
@implementation Closing
- (void)dealloc {
  deallocs++;
  CHECK(watcher == nil);
  Closing *strong = self;
  pending = ^{
    return strong ? strong->mark : -1;
  };
  CHECK(pending() == 12);
  pending = nil;
}
@end

int main(void) {
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) Closing *closing = [Closing new];
    closing->mark = 12;
    watcher = closing;
    CHECK(watcher == closing);
  }
  CHECK(deallocs == 1 && watcher == nil);
  return 0;
}
