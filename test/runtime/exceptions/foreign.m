// Other languages' exceptions and exiting threads pass through Objective-C, with no C++ library.
// RUN: %check_program
// RUN: %if !sanitized-runtime %{ %cc -O2 -static-libgcc %s -o %t.own && %run %t.own %}
// RUN: llvm-readelf -d %t.O2 %lib/libobjc.so %lib/libobjcfast-root.so > %t.needs
// RUN: %if !sanitized-runtime %{ not grep 'c++' %t.needs %}
#include "Inputs/problems.h"

#include <objc/hooks.h>
#include <unwind.h>

enum { FOREIGN_CLASS = 42 };
static int destroyed, finals;

static void destroy(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
  destroyed++;
  free(exception);
}

NOINLINE static void fail_abroad(void) {
  struct _Unwind_Exception *exception = calloc(1, sizeof *exception);
  exception->exception_class = FOREIGN_CLASS;
  exception->exception_cleanup = destroy;
  _Unwind_RaiseException(exception);
  FAIL("nothing caught the foreign exception");
}

NOINLINE static void through_finally(void (*body)(void)) {
  @try {
    body();
  } @catch (Unrelated *caught) {
    FAIL("an Objective-C handler took it");
  } @finally {
    finals++;
  }
}

static void rethrow_inside_handler(void) {
  @try {
    fail_abroad();
  } @catch (...) {
    @try {
      @throw;
    } @catch (...) {
      CHECK_THROWS(@"inner", fail(@"inner"));
    }
    CHECK_EQ(destroyed, 0);
    @throw;
  }
}

static int clause_for(void (*body)(void)) {
  @try {
    through_finally(body);
  } @catch (Problem *caught) {
    return 1;
  } @catch (id caught) {
    return 2;
  } @catch (...) {
    return destroyed == 0 ? 3 : -1;
  }
  return 0;
}

static void only_a_catch_all_takes_it(void) {
  CHECK_EQ(clause_for(rethrow_inside_handler), 3);
  CHECK_EQ(finals, 1);
  CHECK_EQ(destroyed, 1);
}

static void uncaught_after_finally(void) {
  CHECK_ABORTS("uncaught exception from another language", through_finally(fail_abroad));
}

@interface Box : Problem
@end

@implementation Box {
  struct _Unwind_Exception *_exception;
}
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
  Box *box = [[self new] autorelease];
  box->_exception = exception;
  return box;
}
- (void)rethrow {
  struct _Unwind_Exception *exception = _exception;
  _exception = NULL;
  _Unwind_Resume_or_Rethrow(exception);
}
- (void)dealloc {
  if (_exception)
    _Unwind_DeleteException(_exception);
  [super dealloc];
}
@end

static Class box_class(int64_t exception_class) {
  return exception_class == FOREIGN_CLASS ? [Box class] : Nil;
}

static void rethrow_box(void) {
  @try {
    fail_abroad();
  } @catch (Box *box) {
    _objc_class_for_boxing_foreign_exception = NULL;
    @throw;
  }
}

static void a_box_stands_for_it(void) {
  _objc_class_for_boxing_foreign_exception = box_class;
  @autoreleasepool {
    CHECK_EQ(clause_for(fail_abroad), 1);
    CHECK_EQ(destroyed, 0);
  }
  CHECK(destroyed == 1 && problems_freed == 1);
  destroyed = 0;
  @autoreleasepool {
    CHECK_EQ(clause_for(rethrow_box), 3);
  }
  CHECK(destroyed == 1 && problems_freed == 2);
}

static void exit_thread(void) { pthread_exit(&finals); }

static void cancel_thread(void) {
  pthread_cancel(pthread_self());
  pthread_testcancel();
}

static void *try_to_swallow(void *body) {
  clause_for(body);
  return NULL;
}

static void *result_of_thread(void (*body)(void)) {
  pthread_t thread;
  void *result;
  CHECK(pthread_create(&thread, NULL, try_to_swallow, body) == 0);
  CHECK(pthread_join(thread, &result) == 0);
  return result;
}

static void no_handler_stops_an_exiting_thread(void) {
  CHECK(result_of_thread(exit_thread) == &finals);
  CHECK(result_of_thread(cancel_thread) == PTHREAD_CANCELED);
  CHECK_EQ(finals, 2);
}

RUN_CASES(CASE(only_a_catch_all_takes_it), CASE(uncaught_after_finally), CASE(a_box_stands_for_it),
          CASE(no_handler_stops_an_exiting_thread))
