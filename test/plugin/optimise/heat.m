// Raising an exception is cold, however deep in loops. A callback is hotter than its maker.
// RUN: %optimise -fblocks -Rpass=objcfast 2>&1 > /dev/null \
// RUN:   | FileCheck %s --implicit-check-not="'raise'"
#include "../Inputs/Root.h"

#define TIMES_4(code) code code code code

@interface Root (Failing)
- (void)raise;
@end

void fail_each(Root **roots, int count) {
  for (int i = 0; i < count; i++)
    [roots[i] raise];
}

void enumerate(void (^visit)(Root *));

void visit_all(Root **roots) {
  TIMES_4(TIMES_4(TIMES_4(roots[0].value = 1;)))
  enumerate(^(Root *each) {
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: the send of 'setValue:' uses the ivar directly
    each.value = 2;
  });
}
