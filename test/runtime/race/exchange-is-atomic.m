// While the usual wrapper is exchanged in, no sender sees half of the exchange: the wrapper never
// calls itself. Many subclasses make an exchange long enough for senders to run meanwhile.
//
// RUN: %check_program
// Legacy sends read their slot with a plain load, to which ThreadSanitizer objects.
// RUN: %if !sanitize-thread %{ %cc -O2 -fobjc-legacy-dispatch %s -o %t && %run %t %}
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/time.h>

enum { SUBCLASSES = 2000, ROUNDS = 20 };

static _Thread_local volatile int depth;
static atomic_bool is_going_in, finished;
static atomic_long sends;

// A wrapper that is still running when it is exchanged out does call itself, on any runtime.
#define WRAP(send)                                                                                 \
  CHECK(++depth == 1 || !is_going_in);                                                             \
  id result = depth == 1 ? send : self;                                                            \
  depth--;                                                                                         \
  return result

@interface View : NSObject
@end
@implementation View
- (id)draw {
  return self;
}
- (id)wrappedDraw {
  WRAP([self wrappedDraw]);
}
- (id)wrappedSelf {
  WRAP([self wrappedSelf]);
}
+ (id)draw {
  return self;
}
+ (id)wrappedDraw {
  WRAP([self wrappedDraw]);
}
@end

static View *receiver;
static Method original, wrapper;

static void send_both(void) {
  CHECK([receiver draw] == receiver && [receiver self] == receiver);
  sends++;
}

static void let_senders_settle(void) {
  for (long enough = sends + 300; sends < enough;)
    sched_yield();
}

static void exchange_or_send(long me) {
  for (int round = 0; me == 0 && round < ROUNDS; round++) {
    is_going_in = 1;
    method_exchangeImplementations(round % 2 ? original : wrapper, round % 2 ? wrapper : original);
    let_senders_settle();
    is_going_in = 0;
    method_exchangeImplementations(original, wrapper);
    let_senders_settle();
  }
  if (me == 0)
    finished = 1;
  while (!finished)
    send_both();
}

static void prepare(id object, SEL original_name, SEL wrapper_name) {
  for (int i = 0; i < SUBCLASSES; i++) {
    char name[32];
    snprintf(name, sizeof name, "Sub%d", i);
    objc_registerClassPair(objc_allocateClassPair([View class], name, 0));
  }
  receiver = object;
  original = class_getInstanceMethod(object_getClass(object), original_name);
  wrapper = class_getInstanceMethod(object_getClass(object), wrapper_name);
}

static void instance_methods(void) {
  prepare([View new], @selector(draw), @selector(wrappedDraw));
  run_threads(2, exchange_or_send);
}

static void class_methods(void) {
  prepare([View class], @selector(draw), @selector(wrappedDraw));
  run_threads(2, exchange_or_send);
}

static void method_with_a_fast_path(void) {
  prepare([View new], @selector(self), @selector(wrappedSelf));
  run_threads(2, exchange_or_send);
}

static void send_from_handler(int signal) { send_both(); }

static void sender_is_a_signal_handler(void) {
  prepare([View new], @selector(draw), @selector(wrappedDraw));
  for (int i = 0; i < 2; i++) {
    send_both();
    method_exchangeImplementations(original, wrapper);
  }
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = send_from_handler}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
  for (is_going_in = 1; sends < 10;)
    method_exchangeImplementations(original, wrapper);
  signal(SIGPROF, SIG_IGN);
}

RUN_CASES(CASE(instance_methods), CASE(class_methods), CASE(method_with_a_fast_path),
          CASE(sender_is_a_signal_handler))
