// A loop that polls a nonatomic property sees another thread's write, as it does with a real send.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

@interface Worker : NSObject
@property(nonatomic) BOOL done;
@property(nonatomic, strong) id result;
@end
@implementation Worker {
  int stage;
}
- (BOOL)isPast:(int)wanted {
  return stage >= wanted;
}
- (void)advance {
  stage++;
}
@end

static Worker *worker;

static void *finish(void *unused) {
  usleep(30000);
  worker.done = YES;
  usleep(30000);
  worker.result = [NSObject class];
  usleep(30000);
  [worker advance];
  return NULL;
}

int main(void) {
  alarm(10);
  Worker *mine = worker = [Worker new];
  pthread_t thread;
  pthread_create(&thread, NULL, finish, NULL);
  while (!mine.done) {
  }
  while (!mine.result) {
  }
  while (![mine isPast:1]) {
  }
  pthread_join(thread, NULL);
}
