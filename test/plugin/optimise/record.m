// The optimisation record has the optimiser's entries, under the names in docs/explain.md.
// RUN: %optimise -fobjc-arc -foptimization-record-file=%t -foptimization-record-passes=objcfast > /dev/null
// RUN: grep -E '^(---|Name)' %t | paste -s -d ' \n' | FileCheck %s
#include "../Inputs/Root.h"

#define TIMES_8(code) code code code code code code code code

@interface Leaf : Root
- (int)walk;
@end
@implementation Leaf
// CHECK-DAG: !Missed Name: NotInlined
- (int)walk {
  return [self walk] + 1;
}
@end

// CHECK-DAG: !Passed Name: Guarded
// CHECK-DAG: !Passed Name: CountingRemoved
int sum(Root *root, int count) {
  int total = 0;
  while (count--)
    total += root.next.value;
  return total;
}

// CHECK-DAG: !Missed Name: NotGuarded
// CHECK-DAG: !Passed Name: FastPathInlined
// CHECK-DAG: !Missed Name: FastPathNotInlined
void crowded(Root *__unsafe_unretained *roots) { TIMES_8(TIMES_8(TIMES_8(roots[0].value = 1;))) }
