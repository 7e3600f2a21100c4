// What a block autoreleases is gone before the queue's next block, however busy the queue is.
// RUN: %cc -O2 %s -framework Foundation -o %t && %t
#import <Foundation/Foundation.h>

#include "check.h"

#include <dispatch/dispatch.h>

enum { BLOCKS = 2000 };

static _Thread_local int alive;

@interface Job : NSObject
@end
@implementation Job
- (void)dealloc {
  alive--;
  [super dealloc];
}
@end

static void leave_garbage(void) {
  CHECK(alive++ == 0);
  [[Job new] autorelease];
}

// Each block submits the next, so the queue never runs out of work.
static void stream(dispatch_queue_t queue, dispatch_group_t group, int left) {
  dispatch_group_async(group, queue, ^{
    leave_garbage();
    if (left)
      stream(queue, group, left - 1);
  });
}

int main(void) {
  dispatch_group_t group = dispatch_group_create();
  dispatch_queue_t serial = dispatch_queue_create("jobs", DISPATCH_QUEUE_SERIAL);
  stream(serial, group, BLOCKS);
  stream(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), group, BLOCKS);
  dispatch_group_wait(group, DISPATCH_TIME_FOREVER);

  @autoreleasepool {
    for (int i = 0; i < BLOCKS; i++)
      stream(dispatch_get_main_queue(), group, 0);
    while (dispatch_group_wait(group, DISPATCH_TIME_NOW))
      [[NSRunLoop mainRunLoop] runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];

    // A synchronous block's objects are its caller's.
    dispatch_sync(serial, ^{
      leave_garbage();
    });
    CHECK(alive == 1);
  }

  stream(dispatch_get_main_queue(), group, BLOCKS);
  dispatch_group_notify(group, dispatch_get_main_queue(), ^{
    exit(0);
  });
  dispatch_main();
}
