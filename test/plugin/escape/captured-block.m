// A block that an inlined block has captured is inlined too, and a new object that it has captured
// is not allocated.
// RUN: %check_escape
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

static inline __attribute__((always_inline)) long count_of(Shelf *shelf, BOOL (^test)(long)) {
  __block long count = 0;
  [shelf each:^(Number *number) {
    // CHECK-DAG: captured-block.m:[[@LINE+1]]:{{.*}} inlined a block
    count += test(number.value);
  }];
  return count;
}

NOINLINE long count_above(Shelf *shelf, Number *limit) {
  return count_of(shelf, ^BOOL(long value) {
    return value > limit.value;
  });
}

NOINLINE long sum_with(Shelf *shelf, long extra, id token) {
  // CHECK-DAG: captured-block.m:[[@LINE+1]]:{{.*}} this Tagged is not allocated
  Tagged *added = [[Tagged alloc] initWithValue:extra tag:token];
  __block long sum = 0;
  [shelf each:^(Number *number) {
    sum += number.value + added.value;
  }];
  return sum;
}

int main(void) {
  @autoreleasepool {
    Shelf *shelf = [Shelf new];
    for (long value = 1; value <= 5; value++)
      [shelf add:[Number numberWithValue:value]];
    Number *limit = [[Tagged alloc] initWithValue:2 tag:[Token new]];
    WARM(CHECK_EQ(count_above(shelf, limit), 3));
    WARM(CHECK_EQ(sum_with(shelf, 10, [Token new]), 65));
  }
  CHECK_EQ(live_tokens, 0);
}
