// One function gets only so many guards, however much room is left for the others.
// RUN: %optimise -O1 -Rpass=objcfast -Rpass-missed=objcfast -fno-caret-diagnostics 2>&1 > /dev/null | FileCheck %s
#include "Inputs/Leaf.h"

__attribute__((optnone, noinline)) void make_more_room(void) {
  TIMES_8(TIMES_8(TIMES_8(TIMES_8(ballast = ballast + ballast;))))
}

// CHECK: [[@LINE+2]]:{{[0-9]+}}: remark: the send of 'setValue:' uses the ivar directly
// CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: left the send of 'setValue:' as it is
void huge(Root **roots) { TIMES_8(TIMES_8(TIMES_8(roots[0].value = 1;))) }

// Its send is worth less than any above, so it is decided after them.
// CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: the send of 'count' probes
int small(Root *root) { return __builtin_expect(!root, 1) ? 0 : [root count]; }
