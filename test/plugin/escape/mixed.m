// A name may be a new object on some paths, and nil or a real object on others.
// RUN: %check_escape
#include "../optimise/Inputs/warm.h"
#include "Inputs/Values.h"

Tagged *kept;

NOINLINE long new_or_nil(long value, id token) {
  // CHECK-DAG: mixed.m:[[@LINE+1]]:{{.*}} this Tagged is not allocated
  Tagged *tagged = value ? [[Tagged alloc] initWithValue:value tag:token] : nil;
  if (value > 5)
    kept = tagged;
  return tagged ? tagged.value : -1;
}

NOINLINE long new_or_old(long value, Number *old) {
  // CHECK-DAG: mixed.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *number = value ? [[Number alloc] initWithValue:value] : old;
  return number.value * 10 + (number == old) + 2 * [number isKindOfClass:[Tagged class]];
}

NOINLINE long larger(long a, long b) {
  // CHECK-DAG: mixed.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *first = [[Number alloc] initWithValue:a];
  // CHECK-DAG: mixed.m:[[@LINE+1]]:{{.*}} this Number is not allocated
  Number *second = [[Number alloc] initWithValue:b];
  Number *chosen = a > b ? first : second;
  return chosen.value * 100 + first.value * 10 + (chosen == first);
}

NOINLINE long best_so_far(const long *values, int count) {
  Number *best = nil;
  for (int i = 0; i < count; i++) {
    // CHECK-DAG: mixed.m:[[@LINE+1]]:{{.*}} this Number is not allocated
    Number *each = [[Number alloc] initWithValue:values[i]];
    if (!best || values[i] > best.value)
      best = each;
  }
  return best ? best.value : -1;
}

int main(void) {
  WARM(CHECK_EQ(new_or_nil(0, [Token new]) + new_or_nil(3, [Token new]), 2));
  CHECK(!kept && live_tokens == 0);
  WARM(CHECK_EQ(new_or_nil(6, [Token new]), 6));
  CHECK(kept.value == 6 && live_tokens == 1);
  kept = nil;
  CHECK_EQ(live_tokens, 0);

  @autoreleasepool {
    Number *old = [[Tagged alloc] initWithValue:7 tag:[Token new]];
    WARM(CHECK(new_or_old(4, old) == 40 && new_or_old(0, old) == 73));
    CHECK_EQ(new_or_old(0, nil), 1);
  }
  CHECK_EQ(live_tokens, 0);

  WARM(CHECK(larger(2, 1) == 221 && larger(1, 2) == 210));
  static const long values[] = {3, 9, 4};
  WARM(CHECK(best_so_far(values, 3) == 9 && best_so_far(values, 0) == -1));
}
