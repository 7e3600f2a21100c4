// An exception that passes through a method leaves the count of an argument that a block captured
// as it was.
// RUN: %check_optimised -fobjc-arc -fobjc-arc-exceptions
#import <objc/NSObject.h>

#include "check.h"

static long deallocs;
static id problem;
@interface Job : NSObject
@property(nonatomic, strong) Job *next;
@property(nonatomic) long size;
@end
@implementation Job
- (void)dealloc {
  deallocs++;
}
@end

static volatile long sink;

static NOINLINE void work(Job *job) {
  if (job.size > 100)
    @throw problem;
  sink++;
}

static NOINLINE void call(void (^block)(void)) { block(); }
static void (*volatile in_transaction)(void (^)(void)) = call;

@interface Runner : NSObject
@end
@implementation Runner
- (void)run:(Job *)job transactional:(BOOL)transactional {
  if (transactional)
    in_transaction(^{
      work(job);
    });
  job = job.next;
  for (int i = 0; i < 3; i++)
    work(job);
}
@end

int main(int argc, char **argv) {
  problem = [NSObject new];
  Runner *runner = [Runner new];
  for (long i = 0; i < 1000; i++) {
    Job *job = [Job new];
    job.size = i == 999 ? 500 : 1;
    @try {
      [runner run:job transactional:argc > 0];
    } @catch (id e) {
      CHECK_EQ(deallocs, i);
    }
    CHECK_EQ(job.size, i == 999 ? 500 : 1);
  }
}
