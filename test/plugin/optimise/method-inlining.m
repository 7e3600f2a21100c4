// A small method is inlined behind its guard; one that needs its own frame is not, with the reason.
// RUN: %optimise -Rpass=objcfast -Rpass-missed=objcfast 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
#include "Inputs/Leaf.h"

void fill(char *);

@implementation Leaf
- (int)small {
  return 12345;
}
- (int)looping {
  while (reveal()) {
  }
  return 1;
}
- (int)forbidden __attribute__((annotate("objcfast-off"))) {
  return reveal();
}
- (int)roomy {
  char buffer[4096];
  fill(buffer);
  return buffer[0];
}
- (int)curious {
  return __builtin_return_address(0) != 0;
}
- (int)lengthy {
  TIMES_8(TIMES_8(TIMES_8(reveal();)))
  return 1;
}
- (int)recursive {
  // REMARK-DAG: [[@LINE+1]]:21: remark: did not inline -[Leaf recursive]: it is recursive
  return reveal() ? [self recursive] + 1 : 0;
}
@end

// CHECK-LABEL: define {{.*}} @inlined(
// CHECK-NOT: @_i_Leaf__small
// CHECK: 12345
// REMARK-DAG: [[@LINE+1]]:34: remark: inlined -[Leaf small]
int inlined(Leaf *leaf) { return [leaf small]; }

// CHECK-LABEL: define {{.*}} @kept(
// CHECK-NOT: {{@reveal|@fill|returnaddress|objcfast.site}}
// CHECK: {{^}}}
// REMARK-DAG: did not inline -[Leaf looping]: it has a loop
// REMARK-DAG: did not inline -[Leaf forbidden]: its attributes forbid it
// REMARK-DAG: did not inline -[Leaf roomy]: its frame is too large
// REMARK-DAG: did not inline -[Leaf curious]: it looks at its own frame
// REMARK-DAG: did not inline -[Leaf lengthy]: it is too large
int kept(Leaf *leaf) {
  return [leaf looping] + [leaf forbidden] + [leaf roomy] + [leaf curious] + [leaf lengthy];
}
