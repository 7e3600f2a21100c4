// In Objective-C++, one object can be thrown, rethrown and caught many times by either kind of
// handler.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int unwound;
struct Guard {
  ~Guard() { unwound++; }
};

@interface Problem : NSObject
@end
@implementation Problem
@end

NOINLINE static void fail(id object) {
  Guard guard;
  @throw object;
}

int main(void) {
  Problem *problem = [Problem new];
  int caught = 0;
  for (int i = 0; i < 3; i++) {
    @try {
      fail(problem);
    } @catch (Problem *p) {
      caught += p == problem;
    }
    try {
      fail(problem);
    } catch (Problem *p) {
      caught += p == problem;
    }
    try {
      fail(problem);
    } catch (int) {
      CHECK(0);
    } catch (...) {
      caught++;
    } @
    try {
      @try {
        fail(problem);
      } @catch (NSObject *p) {
        fail(p);
      }
    } @catch (id p) {
      caught += p == problem;
    }
  }
  CHECK(caught == 12 && unwound == 15);
  [problem release];
  return 0;
}
