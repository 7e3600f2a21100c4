// A loop with a send in it sees another thread's swizzle, and its write to a plain variable.
// RUN: %check_optimised -fobjc-arc
#include "Inputs/rounds.h"

static int flag;

@interface Worker : NSObject
@property(nonatomic, strong) Worker *next;
@end
@implementation Worker
- (void)idle {
}
- (BOOL)isCancelled {
  return NO;
}
@end

static Worker *worker;
static BOOL yes(void) { return YES; }

static void *finish(void *unused) {
  nap(20000);
  flag = 1;
  worker.next = nil;
  replace([Worker class], @selector(isCancelled), (IMP)yes);
  return NULL;
}

static void wait_with(void (*wait)(Worker *)) {
  alarm(20);
  worker = [Worker new];
  worker.next = worker;
  pthread_t thread;
  pthread_create(&thread, NULL, finish, NULL);
  wait(worker);
  CHECK_EQ(flag, 1);
  pthread_join(thread, NULL);
}

static NOINLINE void until_cancelled(Worker *polled) {
  while (![polled isCancelled]) {
  }
}

static NOINLINE void until_flagged(Worker *polled) {
  while (!flag)
    [polled idle];
}

static NOINLINE void until_ring_opens(Worker *polled) {
  while (polled)
    polled = polled.next;
}

static NOINLINE void with_two_entries(Worker *polled) {
  if (getpid() % 2)
    goto second;
  while (!flag) {
    [polled idle];
  second:
    if ([polled isCancelled])
      return;
  }
}

static void swizzle(void) { wait_with(until_cancelled); }
static void variable(void) { wait_with(until_flagged); }
static void walk(void) { wait_with(until_ring_opens); }
static void irreducible_loop(void) { wait_with(with_two_entries); }

RUN_CASES(CASE(swizzle), CASE(variable), CASE(walk), CASE(irreducible_loop))
