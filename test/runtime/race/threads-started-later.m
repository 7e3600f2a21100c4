// Counts and locks from the single-threaded phase stay right however and whenever the second thread
// is started.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>
#include <threads.h>

enum { TURNS = 100000, STRETCH = 25000 };
static atomic_long deallocs, arrived;
static sem_t finished;

@interface Early : NSObject
@end
@implementation Early
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

static Early *shared;
static id weak_slot;

static void prepare(void) {
  pin(0);
  sem_init(&finished, 0, 0);
  arrived = deallocs = 0;
  shared = [[Early alloc] init];
  for (long i = 0; i < 10000; i++)
    [[shared retain] release];
  objc_initWeak(&weak_slot, shared);
}

// The two sides meet before every stretch, so that they really do overlap.
static void meet(void) {
  long both = (arrived++ | 1) + 1;
  while (arrived < both)
    sched_yield();
}

// Each side only adds, so that lost updates cannot cancel out.
static void add_references(void) {
  for (long i = 0; i < TURNS; i++) {
    if (i % STRETCH == 0)
      meet();
    [shared retain];
  }
}

static void *rival(void *unused) {
  pin(1);
  add_references();
  sem_post(&finished);
  return NULL;
}

static NOINLINE void start_rival(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, rival, NULL) == 0);
  pthread_detach(thread);
}

static void verify(long added) {
  take(&finished);
  CHECK_EQ([shared retainCount], added + 1);
  for (long i = 0; i < added; i++)
    [shared release];
  CHECK_EQ(deallocs, 0);
  [shared release];
  CHECK_EQ(deallocs, 1);
  CHECK(objc_loadWeakRetained(&weak_slot) == nil);
  objc_destroyWeak(&weak_slot);
}

static void two_waves(void) {
  for (int wave = 0; wave < 2; wave++) {
    prepare();
    start_rival();
    add_references();
    verify(2 * TURNS);
    usleep(10000); // the process is down to one thread again
  }
}

static void started_inside_hot_loop(void) {
  prepare();
  Early *object = shared;
  for (long i = 0; i < 2 * TURNS; i++) {
    if (i == TURNS)
      start_rival();
    if (i >= TURNS && i % STRETCH == 0)
      meet();
    [object retain];
  }
  verify(3 * TURNS);
}

@interface Starter : NSObject
@end
@implementation Starter
- (void)dealloc {
  static int seen;
  if (seen++ == 0)
    start_rival();
  meet();
  [super dealloc];
}
@end

static void started_while_pool_drains(void) {
  prepare();
  @autoreleasepool {
    for (long i = 1; i <= TURNS + STRETCH; i++) {
      [[shared retain] autorelease];
      if (i <= TURNS && i % STRETCH == 0)
        [[Starter new] autorelease];
    }
  }
  verify(TURNS);
}

// The next two start a thread inside libc, where an interposed pthread_create does not see it.
// ThreadSanitizer is such an interposer, and crashes on a thread that it has not seen.
static int c11_rival(void *unused) {
  rival(NULL);
  return 0;
}

static void started_by_thrd_create(void) {
  if (__has_feature(thread_sanitizer))
    return;
  prepare();
  thrd_t thread;
  CHECK(thrd_create(&thread, c11_rival, NULL) == thrd_success);
  add_references();
  thrd_join(thread, NULL);
  verify(2 * TURNS);
}

static void timer_rival(union sigval unused) { rival(NULL); }

static void started_by_posix_timer(void) {
  if (__has_feature(thread_sanitizer))
    return;
  prepare();
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = timer_rival};
  CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  CHECK(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000000}, NULL) == 0);
  add_references();
  verify(2 * TURNS);
}

static atomic_int left_section;
static pthread_t waiter;

static void *lock_waiter(void *unused) {
  @synchronized(shared) {
    CHECK(left_section);
  }
  return NULL;
}

static void started_inside_synchronized(void) {
  prepare();
  @synchronized(shared) {
    @synchronized(shared) {
      CHECK(pthread_create(&waiter, NULL, lock_waiter, NULL) == 0);
    }
    usleep(30000);
    left_section = 1;
  }
  pthread_join(waiter, NULL);
}

@interface Lazy : NSObject
+ (int)ready;
@end
static void *class_waiter(void *unused) {
  CHECK([Lazy ready]);
  return NULL;
}
@implementation Lazy
+ (void)initialize {
  CHECK(pthread_create(&waiter, NULL, class_waiter, NULL) == 0);
  usleep(30000);
  left_section = 1;
}
+ (int)ready {
  return left_section;
}
@end

static void started_inside_initialize(void) {
  CHECK([Lazy ready]);
  pthread_join(waiter, NULL);
}

RUN_CASES(CASE(two_waves), CASE(started_inside_hot_loop), CASE(started_while_pool_drains),
          CASE(started_by_thrd_create), CASE(started_by_posix_timer),
          CASE(started_inside_synchronized), CASE(started_inside_initialize))
