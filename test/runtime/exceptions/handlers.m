// Which handler takes an object, what @finally does, and how long the object lives.
// RUN: %check_program
// RUN: %cc -O2 -fno-pic -no-pie %s -o %t.fixed && %run %t.fixed
#include "Inputs/problems.h"

#include <objc/objc-sync.h>

static int clause_for(id object) {
  @try {
    fail(object);
  } @catch (WorseProblem *caught) {
    return 1;
  } @catch (Problem *caught) {
    return 2;
  } @catch (NSString *caught) {
    return 3;
  } @catch (id caught) {
    return caught == object ? 4 : -1;
  }
  return 0;
}

OBJC_ROOT_CLASS
@interface Uncounted {
  Class isa;
}
@end
@implementation Uncounted
@end

static void first_matching_clause_wins(void) {
  @autoreleasepool {
    CHECK_EQ(clause_for([[WorseProblem new] autorelease]), 1);
    CHECK_EQ(clause_for([[Problem new] autorelease]), 2);
    CHECK_EQ(clause_for(@"tiny"), 3);
    CHECK_EQ(clause_for(@"not a tiny string"), 3);
    CHECK_EQ(clause_for([[Unrelated new] autorelease]), 4);
    CHECK_EQ(clause_for([Problem class]), 4);
    CHECK_EQ(clause_for(nil), 4);
  }
  id uncounted = class_createInstance(objc_getClass("Uncounted"), 0);
  CHECK_EQ(clause_for(uncounted), 4);
  object_dispose(uncounted);
}

static char trail[16];
static void step(char letter) { trail[strlen(trail)] = letter; }

NOINLINE static void pass_through(id object) {
  @try {
    @synchronized(object) {
      fail(object);
    }
  } @catch (Unrelated *caught) {
    step('!');
  } @finally {
    step('a');
  }
}

NOINLINE static void catch_and_rethrow(id object) {
  @try {
    pass_through(object);
  } @catch (...) {
    step('b');
    CHECK_THROWS(@"inner", fail(@"inner"));
    @throw;
  } @finally {
    step('c');
  }
}

static void rethrows_run_everything_once(void) {
  Problem *problem = [Problem new];
  CHECK_THROWS(problem, catch_and_rethrow(problem));
  CHECK_STR(trail, "abc");
  CHECK_EQ(objc_sync_exit(problem), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
  CHECK_EQ([problem retainCount], 1);
  [problem release];
}

NOINLINE static void replace_in_finally(id first, id second) {
  @try {
    fail(first);
  } @finally {
    fail(second);
  }
}

NOINLINE static int swallow_in_finally(id object) {
  @try {
    fail(object);
  } @finally {
    return 7;
  }
}

static void abandoned_exceptions_let_go(void) {
  Problem *problem = [Problem new];
  CHECK_THROWS(@"second", replace_in_finally(problem, @"second"));
  CHECK_EQ(swallow_in_finally(problem), 7);
  [problem release];
  CHECK_EQ(problems_freed, 1);
}

static void object_lives_until_the_handler_ends(void) {
  @try {
    catch_and_rethrow([Problem new]);
  } @catch (Problem *caught) {
    [caught release];
    CHECK_EQ(problems_freed, 0);
  }
  CHECK_EQ(problems_freed, 1);
  CHECK_STR(trail, "abc");
}

NOINLINE static int nest_handlers(int depth) {
  @try {
    fail(@"deep");
  } @catch (NSString *caught) {
    return depth == 0 ? 0 : 1 + nest_handlers(depth - 1);
  }
  return -1;
}

static void handlers_nest_deeply(void) { CHECK_EQ(nest_handlers(1000), 1000); }

static void throw_often(long thread) {
  Problem *problem = [Problem new];
  for (long i = scaled(2000); i > 0; i--)
    CHECK_THROWS(problem, replace_in_finally(@"first", problem));
  CHECK_EQ([problem retainCount], 1);
  object_dispose(problem);
}

static void threads_throw_at_once(void) { run_threads(4, throw_often); }

RUN_CASES(CASE(first_matching_clause_wins), CASE(rethrows_run_everything_once),
          CASE(abandoned_exceptions_let_go), CASE(object_lives_until_the_handler_ends),
          CASE(handlers_nest_deeply), CASE(threads_throw_at_once))
