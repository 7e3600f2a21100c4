// A signal handler may send a message that has been sent before, if it neither counts nor allocates
// objects.
// RUN: %check_optimised
//
// RUN: %cc -O2 -Rpass=objcfast -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: -[Sampler weight], behind a guard
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <sys/time.h>

#include "check.h"

@interface Sampler : NSObject
@property(nonatomic) long weight;
@end
@implementation Sampler
@end

static long one(id self, SEL _cmd) { return 1; }
static Sampler *sampler;
static volatile long samples;
static void sample(int signal) {
  for (int i = 0; i < 4; i++)
    samples += sampler.weight;
}

static void *watch(void *unused) {
  sleep(HANG_SECONDS);
  FAIL("the main thread hangs after %ld samples", samples);
}

int main(void) {
  sampler = [Sampler new];
  // Any override does: the site's guard then never holds.
  class_replaceMethod([Sampler class], @selector(weight), (IMP)one, "q16@0:8");
  for (int i = 0; i < 100; i++)
    sample(0);
  sigset_t alarms;
  sigemptyset(&alarms);
  sigaddset(&alarms, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarms, NULL);
  pthread_t watcher;
  pthread_create(&watcher, NULL, watch, NULL);
  pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
  signal(SIGALRM, sample);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
  // The lookup holds the runtime's lock.
  while (samples < 2400)
    CHECK_EQ(objc_getClass("Sampler") != Nil, 1);
}
