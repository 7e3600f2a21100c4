// A thrown object lives until its last handler ends, and no longer, though its pool is long gone.
// RUN: %check_program
// RUN: %cxx -O2 -x objective-c++ %s -o %t.cxx && %run %t.cxx
#include "Inputs/problems.h"

#include <objc/objc-arc.h>
#include <objc/runtime.h>

static Class thrown_class;

NOINLINE static void fail_and_drain(void) {
  void *pool = objc_autoreleasePoolPush();
  @try {
    fail(objc_autorelease(class_createInstance(thrown_class ?: [Problem class], 0)));
  } @finally {
    objc_autoreleasePoolPop(pool);
  }
}

static void catch_and_count(void (*body)(void)) {
  problems_freed = 0;
  @try {
    body();
  } @catch (id caught) {
    CHECK_EQ(problems_freed, 0);
  }
  CHECK_EQ(problems_freed, 1);
}

static void throw_again(void) {
  @try {
    fail_and_drain();
  } @catch (Problem *caught) {
    @throw caught;
  }
}

static void rethrow_from_catch_all(void) {
  @try {
    fail_and_drain();
  } @catch (...) {
    @throw;
  }
}

static void catch_again_inside_handler(void) {
  @try {
    fail_and_drain();
  } @catch (id caught) {
    CHECK_THROWS(caught, @throw);
    @throw;
  }
}

static void every_way_of_passing_it_on(void) {
  catch_and_count(fail_and_drain);
  catch_and_count(throw_again);
  catch_and_count(rethrow_from_catch_all);
  catch_and_count(catch_again_inside_handler);
}

static void replace_it(void) {
  @try {
    fail_and_drain();
  } @finally {
    fail(@"another");
  }
}

static void swallow_it(void) {
  @try {
    fail_and_drain();
  } @finally {
    return;
  }
}

static void abandoned(void) {
  CHECK_THROWS(@"another", replace_it());
  CHECK_EQ(problems_freed, 1);
  swallow_it();
  CHECK_EQ(problems_freed, 2);
}

static void *exit_in_handler(void *unused) {
  @try {
    fail_and_drain();
  } @catch (id caught) {
    pthread_exit(NULL);
  }
  FAIL("the thread went on");
}

static void exit_thread(id object) {
  CHECK([object isKindOfClass:[Problem class]]);
  pthread_exit(NULL);
}

static void *exit_in_uncaught_handler(void *unused) {
  objc_setUncaughtExceptionHandler(exit_thread);
  fail([[Problem new] autorelease]);
  FAIL("the thread went on");
}

static void thread_exits_with_it_in_hand(void) {
  void *(*const bodies[])(void *) = {exit_in_handler, exit_in_uncaught_handler};
  for (size_t i = 0; i < COUNT_OF(bodies); i++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, bodies[i], NULL) == 0);
    pthread_join(thread, NULL);
    CHECK_EQ(problems_freed, i + 1);
  }
}

OBJC_ROOT_CLASS
@interface CountedByRuntime {
  Class isa;
}
@end
@implementation CountedByRuntime
- (void)_ARCCompliantRetainRelease {
}
- (void)dealloc {
  problems_freed++;
  object_dispose(self);
}
@end

static void root_class_without_retain(void) {
  thrown_class = objc_getClass("CountedByRuntime");
  catch_and_count(fail_and_drain);
}

@interface Chatty : Problem
@end
@implementation Chatty
- (void)dealloc {
  CHECK_THROWS(@"inner", fail(@"inner"));
  [super dealloc];
}
@end

static void dealloc_handles_an_exception_of_its_own(void) {
  thrown_class = [Chatty class];
  every_way_of_passing_it_on();
}

RUN_CASES(CASE(every_way_of_passing_it_on), CASE(abandoned), CASE(thread_exits_with_it_in_hand),
          CASE(root_class_without_retain), CASE(dealloc_handles_an_exception_of_its_own))
