// +initialize runs once per class, superclass first, and other threads wait for it, but only for
// the classes they use.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 8, CLASSES = 200 };
static Class classes[CLASSES];
static atomic_int begun[CLASSES], ended[CLASSES];
static sem_t inside, answered;

@interface Counted : NSObject
+ (void)poke;
@end
@implementation Counted
+ (void)initialize {
  for (int i = 0; i < CLASSES; i++) {
    if (classes[i] != self)
      continue;
    CHECK_EQ(begun[i]++, 0);
    if (i % 4)
      CHECK(ended[i - 1]);
    [[[self alloc] init] release];
    [self poke];
    nap(100);
    ended[i] = 1;
  }
}
+ (void)poke {
}
@end

static void first_use(long me) {
  for (int n = 0; n < CLASSES; n++) {
    int i = n ^ (me & 3); // threads enter each chain of four at different heights
    switch ((me + n) % 4) {
    case 0:
      [classes[i] poke];
      break;
    case 1: {
      id o = [classes[i] alloc];
      CHECK(ended[i]);
      [[o init] release];
      break;
    }
    case 2:
      [[[classes[i] alloc] init] release];
      break;
    default:
      [[classes[i] new] release];
      break;
    }
    CHECK(ended[i]);
  }
}

static void many_threads_many_classes(void) {
  for (int i = 0; i < CLASSES; i++) {
    char name[32];
    snprintf(name, sizeof name, "Counted%d", i);
    classes[i] = objc_allocateClassPair(i % 4 ? classes[i - 1] : objc_getClass("Counted"), name, 0);
    objc_registerClassPair(classes[i]);
  }
  run_threads(THREADS, first_use);
}

// One thread owns the whole cycle. Two threads that each start one half deadlock on Apple's runtime
// too.
@interface Ping : NSObject
+ (int)done;
@end
@interface Pong : NSObject
+ (int)done;
@end
static atomic_int ping_runs, pong_runs;

@implementation Ping
+ (void)initialize {
  CHECK_EQ([Pong done], 1);
  nap(10000);
  ping_runs++;
}
+ (int)done {
  return ping_runs;
}
@end
@implementation Pong
+ (void)initialize {
  CHECK_EQ([Ping done], 0);
  for (int i = 1; i < THREADS; i++)
    sem_post(&inside);
  nap(20000);
  pong_runs++;
}
+ (int)done {
  return pong_runs;
}
@end

static void enter_cycle(long me) {
  if (me)
    take(&inside);
  CHECK_EQ(me & 1 ? [Pong done] : [Ping done], 1);
}

static void mutually_dependent(void) {
  sem_init(&inside, 0, 0);
  run_threads(THREADS, enter_cycle);
}

@interface Parent : NSObject
+ (int)done;
@end
@interface Child : Parent
@end
static atomic_int parent_done, child_runs;
static BOOL child_first;

@implementation Parent
+ (void)initialize {
  if (child_first)
    [Child done];
  sem_post(&inside);
  nap(30000);
  [Child done];
  parent_done = 1;
}
+ (int)done {
  return parent_done;
}
@end
@implementation Child
+ (void)initialize {
  CHECK_EQ(child_runs++, 0);
}
@end

static void enter_family(long me) {
  if (me)
    take(&inside);
  CHECK(me ? [Child done] : [Parent done]); // NOLINT(bugprone-branch-clone): receivers differ
}

static void superclass_uses_subclass(void) {
  sem_init(&inside, 0, 0);
  run_threads(2, enter_family);
}

// Child's +initialize has returned, but Child inherits state that Parent is still setting up.
static void subclass_waits_for_superclass(void) {
  child_first = YES;
  superclass_uses_subclass();
}

@interface Leaky : NSObject
- (int)done;
@end
static Leaky *escaped;
static atomic_int leaky_done;
@implementation Leaky
+ (void)initialize {
  escaped = [[self alloc] init];
  for (int i = 0; i < 1000; i++)
    [escaped done];
  sem_post(&inside);
  nap(30000);
  leaky_done = 1;
}
- (int)done {
  return leaky_done;
}
@end

static void use_escaped(long me) {
  if (me)
    take(&inside);
  else
    [Leaky class];
  CHECK([escaped done]);
}

static void escaped_instance_waits(void) {
  sem_init(&inside, 0, 0);
  run_threads(2, use_escaped);
}

@interface Patient : NSObject
@end
@implementation Patient
+ (void)initialize {
  sem_post(&inside);
  take(&answered);
}
@end

static void use_unrelated(long me) {
  if (me == 0) {
    [Patient class];
    return;
  }
  take(&inside);
  [Counted poke];
  sem_post(&answered);
}

static void unrelated_class_does_not_wait(void) {
  sem_init(&inside, 0, 0);
  sem_init(&answered, 0, 0);
  run_threads(2, use_unrelated);
}

RUN_CASES(CASE(many_threads_many_classes), CASE(mutually_dependent), CASE(superclass_uses_subclass),
          CASE(subclass_waits_for_superclass), CASE(escaped_instance_waits),
          CASE(unrelated_class_does_not_wait))
