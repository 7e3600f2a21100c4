// The preprocessor, the matcher, and what happens when nothing catches.
// RUN: %check_program
#include "Inputs/problems.h"

static int preprocessed;

static id wrap(id object) {
  preprocessed++;
  return @"wrapped";
}

NOINLINE static void fail_through_finally(id object) {
  @try {
    fail(object);
  } @finally {
    fputs("finally ran\n", stderr);
  }
}

static void preprocessor_runs_once_for_each_throw(void) {
  objc_exception_preprocessor previous = objc_setExceptionPreprocessor(wrap);
  CHECK(previous(@"same") == @"same");
  CHECK_THROWS(@"wrapped", fail_through_finally(@"raw"));
  CHECK_EQ(preprocessed, 1);
  CHECK(objc_setExceptionPreprocessor(previous) == wrap);
  CHECK_THROWS(@"raw", fail(@"raw"));
}

static objc_exception_matcher default_matcher;

static int strings_are_problems(Class wanted, id object) {
  return default_matcher(wanted == [Problem class] ? [NSString class] : wanted, object);
}

static void matcher_decides(void) {
  default_matcher = objc_setExceptionMatcher(strings_are_problems);
  int clause = 0;
  @try {
    fail(@"text");
  } @catch (Unrelated *caught) {
    clause = 1;
  } @catch (Problem *caught) {
    clause = 2;
  } @catch (NSString *caught) {
    clause = 3;
  }
  CHECK_EQ(clause, 2);
}

static void uncaught_prints_class_and_description(void) {
  CHECK_ABORTS("uncaught exception of class WorseProblem: it went wrong", fail([WorseProblem new]));
  CHECK_ABORTS("finally ran\nobjc: uncaught exception of class Problem: it went wrong",
               fail_through_finally([Problem new]));
  CHECK_ABORTS("uncaught exception of class nil\n", fail(nil));
}

static void announce(id object) {
  fprintf(stderr, "handler got %s\n", object_getClassName(object));
}

static void uncaught_handler_runs_first(void) {
  CHECK(objc_setUncaughtExceptionHandler(announce) == NULL);
  CHECK_ABORTS("handler got Problem\nobjc: uncaught exception", fail([Problem new]));
  CHECK(objc_setUncaughtExceptionHandler(fail) == announce);
  CHECK_ABORTS("while another was being reported", fail([Problem new]));
}

static void terminate_in_handler(void) {
  @try {
    fail([Problem new]);
  } @catch (id caught) {
    objc_terminate();
  }
}

static void terminate_reports_what_is_in_hand(void) {
  CHECK_ABORTS("uncaught exception of class Problem", terminate_in_handler());
  CHECK_ABORTS("no Objective-C exception in hand", objc_terminate());
  CHECK_ABORTS("outside a handler\nobjc: objc_terminate", objc_end_catch(); objc_terminate());
}

RUN_CASES(CASE(preprocessor_runs_once_for_each_throw), CASE(matcher_decides),
          CASE(uncaught_prints_class_and_description), CASE(uncaught_handler_runs_first),
          CASE(terminate_reports_what_is_in_hand))
