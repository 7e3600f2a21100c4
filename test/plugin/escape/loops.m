// Enumerators, running totals and keys vanish, and a block that is only called is inlined.
// RUN: %check_escape
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

NOINLINE long triangle(long size) {
  // CHECK-DAG: loops.m:[[@LINE+1]]:{{.*}} this Countdown is not allocated
  Countdown *steps = [Countdown from:size];
  // CHECK-DAG: loops.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *total = [Number numberWithValue:0];
  for (long step; (step = [steps next]);)
    // CHECK-DAG: loops.m:[[@LINE+1]]:{{.*}} this Number is not allocated
    total = [Number numberWithValue:total.value + step];
  return total.value;
}

NOINLINE long until_nil(Countdown *steps) {
  long total = 0;
  // CHECK-DAG: loops.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  for (Number *step; (step = [steps nextNumber]);)
    total += step.value;
  return total;
}

NOINLINE long fibonacci(int steps) {
  Number *older = [Number numberWithValue:0], *newer = [Number numberWithValue:1];
  while (steps--) {
    Number *sum = [older plus:newer];
    older = newer;
    newer = sum;
  }
  return older.value;
}

NOINLINE long lookup(Shelf *shelf, long value) {
  // CHECK-DAG: loops.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  return [shelf countOf:[Number numberWithValue:value]];
}

NOINLINE long sum(Shelf *shelf) {
  __block long total = 0;
  // CHECK-DAG: inlined a block
  [shelf each:^(Number *number) {
    total += number.value;
  }];
  return total;
}

int main(void) {
  Shelf *shelf = [Shelf new];
  for (int i = 0; i < 6; i++)
    [shelf add:[Number numberWithValue:i % 3]];
  WARM(CHECK_EQ(triangle(10), 55));
  WARM(CHECK_EQ(until_nil([Countdown from:10]), 55));
  WARM(CHECK_EQ(fibonacci(10), 55));
  WARM(CHECK_EQ(lookup(shelf, 2), 2));
  WARM(CHECK_EQ(sum(shelf), 6));
}
