// One function gets only so many guards, however much room is left for the others.
// RUN: %optimise -O1 -Rpass=objcfast -Rpass-missed=objcfast -fno-caret-diagnostics 2>&1 > /dev/null | FileCheck %s
#include "Inputs/Leaf.h"

__attribute__((optnone, noinline)) void make_more_room(void) {
  TIMES_8(TIMES_8(TIMES_8(TIMES_8(ballast = ballast + ballast;))))
}

// CHECK: [[@LINE+2]]:{{[0-9]+}}: remark: the send of 'setValue:' uses the ivar directly
// CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: no guard for the send of 'setValue:'
void huge(Root **roots) { TIMES_8(TIMES_8(TIMES_8(roots[0].value = 1;))) }

// Its send is worth less than any above, so it is decided after them.
// CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: the send of 'value' uses the ivar directly
int small(Root *root, int is_skipped) { return is_skipped ? 0 : root.value; }
