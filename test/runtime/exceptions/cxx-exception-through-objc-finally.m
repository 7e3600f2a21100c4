// A C++ exception runs @finally in plain Objective-C frames, is destroyed once, and leaves later
// throws working.
//
// RUN: %check_program -lstdc++
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

// What a C++ "throw 7" compiles to; spelled out so that the frames here are plain Objective-C.
extern void *__cxa_allocate_exception(size_t size);
extern void __cxa_throw(void *exception, void *type, void (*destroy)(void *));
extern char _ZTIi[];

static int destroyed, finals;
static void destroy(void *exception) { destroyed++; }

NOINLINE static void throwInt(void) {
  int *exception = __cxa_allocate_exception(sizeof(int));
  *exception = 7;
  __cxa_throw(exception, _ZTIi, destroy);
}
NOINLINE static void middle(void) {
  @try {
    throwInt();
  } @finally {
    finals++;
  }
}

int main(void) {
  id token = [NSObject new];
  for (int i = 1; i <= 3; i++) {
    int clause = 0;
    @try {
      middle();
    } @catch (id object) {
      clause = 1;
    } @catch (...) {
      clause = 2;
    }
    CHECK(clause == 2 && finals == i);
    CHECK(destroyed == i);
    @try {
      @throw token;
    } @catch (id object) {
      clause = object == token ? 3 : 4;
    }
    CHECK(clause == 3);
  }
  [token release];
  return 0;
}
