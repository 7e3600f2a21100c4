// Once a method change has returned, no later send on any thread runs the old code, and concurrent
// changes are not lost.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>

enum { STEPS = 999, DEPTH = 100 };

@interface Source : NSObject
- (long)value;
- (long)left;
- (long)right;
@end
@implementation Source
- (long)value {
  return 0;
}
- (long)left {
  return 1;
}
- (long)right {
  return 2;
}
@end
@interface Heir : Source
@end
@implementation Heir
@end

static Source *receiver;
static atomic_long published, finished;
static void (*change)(long);
static long steps;
static Class chain[DEPTH];

// A thousand functions, of which number n returns n.
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define HUNDRED(X, n)                                                                              \
  TEN(X, n##0)                                                                                     \
  TEN(X, n##1)                                                                                     \
  TEN(X, n##2)                                                                                     \
  TEN(X, n##3) TEN(X, n##4) TEN(X, n##5) TEN(X, n##6) TEN(X, n##7) TEN(X, n##8) TEN(X, n##9)
#define THOUSAND(X)                                                                                \
  HUNDRED(X, 10)                                                                                   \
  HUNDRED(X, 11)                                                                                   \
  HUNDRED(X, 12)                                                                                   \
  HUNDRED(X, 13)                                                                                   \
  HUNDRED(X, 14) HUNDRED(X, 15) HUNDRED(X, 16) HUNDRED(X, 17) HUNDRED(X, 18) HUNDRED(X, 19)
#define DEFINE(n)                                                                                  \
  static long return_##n(id self, SEL _cmd) { return n - 1000; }
#define LIST(n) (IMP) return_##n,
THOUSAND(DEFINE)
static IMP returning(long n) {
  static const IMP all[] = {THOUSAND(LIST)};
  return all[n];
}

static const char *types(void) {
  return method_getTypeEncoding(class_getInstanceMethod([Source class], @selector(value)));
}

static SEL numbered(long n) {
  char name[32];
  snprintf(name, sizeof name, "method%ld", n);
  return sel_registerName(name);
}

static void change_or_send(long me) {
  if (me == 0) {
    for (long n = 1; n <= steps; n++) {
      change(n);
      published = n;
      CHECK_EQ([receiver value], n);
      dawdle(20000000 / steps);
    }
    finished = 1;
  }
  while (!finished) {
    long floor = published, got = [receiver value];
    if (got < floor)
      CHECK_EQ(got, floor);
    CHECK(got <= steps);
    CHECK_EQ([receiver left], 1);
  }
}

static void race(Class cls, long count, void (*how)(long)) {
  receiver = [cls new];
  steps = count;
  change = how;
  run_threads(3, change_or_send);
}

static void set_value(long n) {
  method_setImplementation(class_getInstanceMethod([Source class], @selector(value)), returning(n));
}
static void set_implementation(void) { race([Heir class], STEPS, set_value); }

static void replace_value(long n) {
  class_replaceMethod([Heir class], @selector(value), returning(n), types());
}
static void replace_method(void) { race([Heir class], STEPS, replace_value); }

static void override_value(long n) {
  CHECK(class_addMethod(chain[n - 1], @selector(value), returning(n), types()));
}

static void add_overrides_down_a_chain(void) {
  for (long i = 0; i < DEPTH; i++) {
    char name[32];
    snprintf(name, sizeof name, "Link%ld", i);
    chain[i] = objc_allocateClassPair(i ? chain[i - 1] : [Source class], name, 0);
    objc_registerClassPair(chain[i]);
  }
  race(chain[DEPTH - 1], DEPTH, override_value);
}

// Passes 65,536 selectors, and grows the receiver's cache, under the senders' feet.
static void grow_tables(long n) {
  for (long i = 0; i < 70; i++)
    numbered(n * 70 + i);
  CHECK(class_addMethod([Source class], numbered(n * 70), returning(n), types()));
  CHECK_EQ(SEND(long, receiver, numbered(n * 70)), n);
  set_value(n);
}
static void tables_grow(void) { race([Heir class], STEPS, grow_tables); }

static long seven(id self, SEL _cmd) { return 7; }
static atomic_long added;

static void add_all(long me) {
  for (long n = 0; n < STEPS; n++)
    added += class_addMethod([Heir class], numbered(n), (IMP)seven, types());
}

static void one_adder_wins(void) {
  receiver = [Heir new];
  run_threads(4, add_all);
  CHECK_EQ(added, STEPS);
  unsigned listed;
  free(class_copyMethodList([Heir class], &listed));
  CHECK_EQ(listed, STEPS);
  for (long n = 0; n < STEPS; n++)
    CHECK_EQ(SEND(long, receiver, numbered(n)), 7);
}

static void exchange(long me) {
  Method left = class_getInstanceMethod([Source class], @selector(left));
  Method right = class_getInstanceMethod([Source class], @selector(right));
  for (long n = 0; n < 50000; n++) {
    method_exchangeImplementations(left, right);
    dawdle(n % 50);
  }
}

static void no_exchange_is_lost(void) {
  receiver = [Heir new];
  run_threads(4, exchange);
  CHECK_EQ([receiver left], 1);
  CHECK_EQ([receiver right], 2);
}

RUN_CASES(CASE(set_implementation), CASE(replace_method), CASE(add_overrides_down_a_chain),
          CASE(tables_grow), CASE(one_adder_wins), CASE(no_exchange_is_lost))
