// Under ARC a thrown object dies once, and unwinding releases locals.
// RUN: %check_program -fobjc-arc
#include "Inputs/problems.h"

NOINLINE static void fail_with_local() {
  __attribute__((objc_precise_lifetime)) Problem *local = [Problem new];
  fail([WorseProblem new]);
}

int main() {
  __weak id thrown;
  @autoreleasepool {
    @try {
      fail_with_local();
    } @catch (Problem *caught) {
      thrown = caught;
      CHECK_EQ(problems_freed, 1);
    }
    CHECK(thrown != nil);
  }
  CHECK(thrown == nil && problems_freed == 2);
  return 0;
}
