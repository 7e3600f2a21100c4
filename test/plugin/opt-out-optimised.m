// The optimiser leaves an opted-out function alone, and does not inline an opted-out method.
// RUN: %emit_ir -O2 -fobjc-arc | FileCheck %s
// RUN: %emit_ir -O2 -fobjc-arc -Rpass=objcfast 2>&1 > /dev/null | FileCheck %s --check-prefix=REMARK --implicit-check-not='inlined -[Leaf secret]'
#include "Inputs/Root.h"

#define OFF __attribute__((annotate("objcfast-off")))

int reveal(void);

@interface Leaf : Root
@end
@implementation Leaf
- (int)secret OFF {
  return reveal();
}
- (int)open {
  return 7;
}
@end

// CHECK-LABEL: define {{.*}} @off(
// CHECK-NOT: objcfast
// CHECK: @objc_msgSend({{.*}}selector_open_
// CHECK-NOT: objcfast
// CHECK: {{^}}}
OFF int off(Leaf *leaf, int count) {
  int sum = 0;
  while (count--)
    sum += [leaf open];
  return sum;
}

// CHECK-LABEL: define {{.*}} @on(
// CHECK-NOT: @reveal
// CHECK: {{^}}}
int on(Leaf *leaf, int count) {
  int sum = 0;
  // REMARK: [[@LINE+2]]:12: remark: inlined -[Leaf open]
  while (count--)
    sum += [leaf open] + [leaf secret];
  return sum;
}
