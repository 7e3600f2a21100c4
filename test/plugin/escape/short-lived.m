// Objects vanish through factories, chains of -init, strong ivars, pools and unknown calls.
// RUN: %check_escape
// RUN: %check_escape -fobjc-arc-exceptions
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

static NOINLINE void unknown(void) { __asm__ volatile("" ::: "memory"); }

NOINLINE long from_factory(long value) {
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *number = [Number numberWithValue:value];
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  return [number plus:number].value;
}

NOINLINE long holding(id token) {
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Tagged is not allocated
  Tagged *tagged = [[Tagged alloc] initWithValue:3 tag:token];
  unknown();
  return tagged.tag == token ? tagged.value : -1;
}

NOINLINE long nested(long value) {
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Pair is not allocated
  Pair *pair = [Pair new];
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  pair.first = [Number numberWithValue:value];
  pair.second = pair.first;
  return pair.first == pair.second ? pair.second.value : -1;
}

NOINLINE long pooled(long value) {
  // CHECK-DAG: short-lived.m:{{.*}} this pool is not pushed
  @autoreleasepool {
    return [Number numberWithValue:value].value;
  }
}

NOINLINE BOOL compared(id other) {
  // CHECK-DAG: short-lived.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *number = [Number numberWithValue:1];
  return number != other && [number isKindOfClass:[Number class]] && number.class == Number.class;
}

int main(void) {
  WARM(CHECK_EQ(from_factory(4), 8));
  WARM(CHECK_EQ(holding([Token new]), 3));
  WARM(CHECK_EQ(nested(5), 5));
  WARM(CHECK_EQ(pooled(6), 6));
  WARM(CHECK(compared(nil)));
  CHECK_EQ(live_tokens, 0);
}
