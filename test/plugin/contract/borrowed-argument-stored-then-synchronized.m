// An argument that a method keeps in an ivar for a while and then drops is still alive for the
// method and its caller.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

static long deallocs;
static volatile long sink;
@interface Job : NSObject
@property(nonatomic) long size;
@end
@implementation Job
- (void)dealloc {
  deallocs++;
}
@end

static NOINLINE void work(id object) { sink++; }

@interface Worker : NSObject
@property(nonatomic, strong) Job *current;
@end
@implementation Worker
- (void)run:(Job *)job {
  _current = job;
  work(self);
  _current = nil;
  CHECK_EQ(deallocs, 0);
  @synchronized(job) {
    job.size += 1;
  }
}
@end

int main(void) {
  Worker *worker = [Worker new];
  for (long i = 0; i < 1000; i++) {
    deallocs = 0;
    Job *job = [Job new];
    [worker run:job];
  }
}
