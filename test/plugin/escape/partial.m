// An object is allocated where it escapes, with its ivars and its references. A remark says where.
// RUN: %check_escape
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

Tagged *kept;
__weak Number *watched;

NOINLINE long sometimes(long value, id token) {
  // CHECK-DAG: partial.m:[[@LINE+1]]:{{.*}} this Tagged is not allocated, unless it escapes at {{.*}}partial.m:[[@LINE+3]]
  Tagged *tagged = [[Tagged alloc] initWithValue:value tag:token];
  if (value % 2)
    kept = tagged;
  return tagged.value;
}

NOINLINE long always(long value) {
  // CHECK-DAG: partial.m:[[@LINE+1]]:{{.*}} this Number is allocated: it escapes at {{.*}}partial.m:[[@LINE+2]]
  __attribute__((objc_precise_lifetime)) Number *number = [Number numberWithValue:value];
  watched = number;
  return number.value + watched.value;
}

NOINLINE int with_dealloc(void) {
  // CHECK-DAG: partial.m:[[@LINE+1]]:{{.*}} this Token is allocated: its class has a -dealloc
  __attribute__((objc_precise_lifetime)) Token *token = [Token new];
  return live_tokens;
}

NOINLINE long one_of_two(BOOL first) {
  // CHECK-DAG: partial.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *number = first ? [Number numberWithValue:1] : [[Number alloc] initWithValue:2];
  return number.value;
}

int main(void) {
  WARM(CHECK_EQ(sometimes(2, [Token new]), 2));
  CHECK(!kept && live_tokens == 0);
  WARM(CHECK_EQ(sometimes(3, [Token new]), 3));
  @autoreleasepool {
    CHECK(kept.value == 3 && [kept.tag isMemberOfClass:[Token class]] && live_tokens == 1);
  }
  kept = nil;
  CHECK_EQ(live_tokens, 0);
  WARM(CHECK_EQ(always(4), 8));
  CHECK(!watched);
  WARM(CHECK_EQ(with_dealloc(), 1));
  WARM(CHECK_EQ(one_of_two(YES) + one_of_two(NO), 3));
}
