// Blocks on dispatch queues have a pool and retain what they capture, whatever the link order.
// RUN: %cc -fobjc-arc -O2 %s -framework Foundation -o %t && %t
// RUN: %cc -fobjc-arc -c %s -o %t.o
// RUN: %clang %t.o -L%lib/foundation/lib -Wl,-rpath,%lib/foundation/lib:%lib -ldispatch \
// RUN:   -lgnustep-base %lib/libobjc.so -o %t.first && %t.first
// RUN: %cc -fobjc-arc -DWITHOUT_FOUNDATION %s -o %t.alone && %t.alone
#ifdef WITHOUT_FOUNDATION
#import <objc/NSObject.h>
#else
#import <Foundation/Foundation.h>
#endif

#include "check.h"

#include <dispatch/dispatch.h>

static dispatch_semaphore_t freed;

@interface Job : NSObject
@end
@implementation Job
- (void)dealloc {
  dispatch_semaphore_signal(freed);
}
@end

// An idle worker thread ends after five seconds, which would free the object without any pool.
static bool is_freed_within(int seconds) {
  return !dispatch_semaphore_wait(freed, dispatch_time(DISPATCH_TIME_NOW, seconds * NSEC_PER_SEC));
}

int main(void) {
  freed = dispatch_semaphore_create(0);
  dispatch_queue_t queue = dispatch_queue_create("jobs", DISPATCH_QUEUE_SERIAL);
  dispatch_async(queue, ^{
    __autoreleasing Job *job = [Job new];
    (void)job;
  });
  CHECK(is_freed_within(4));

  dispatch_suspend(queue);
  @autoreleasepool {
    Job *captured = [Job new];
    dispatch_async(queue, dispatch_block_create(0, ^{
                     [captured self];
                   }));
  }
  CHECK(!is_freed_within(0));
  dispatch_resume(queue);
  CHECK(is_freed_within(4));
}
