// A caller asks for a retained result in place of _cmd, unless the method has a use for _cmd.
// RUN: %optimise -fobjc-arc | FileCheck %s
#include "Inputs/Leaf.h"

void log_selector(SEL);

@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__quiet(
// CHECK: ptrtoint ptr %1 to i64
// CHECK: tail call ptr @objc_autoreleaseReturnValue(
// CHECK-NEXT: ret ptr
- (Root *)quiet {
  STAY_A_CALL;
  return [Root alloc];
}
- (Root *)logging {
  STAY_A_CALL;
  log_selector(_cmd);
  return [Root alloc];
}
@end

// CHECK-LABEL: define {{.*}} @asks(
// CHECK: call ptr @_i_Leaf__quiet({{.*}} inttoptr (i64 [[#]] to ptr)){{[^[]*$}}
void asks(Leaf *leaf) { use([leaf quiet]); }

// CHECK-LABEL: define {{.*}} @cannot_ask(
// CHECK: call ptr @_i_Leaf__logging({{.*}}selector_logging_{{.*}}"clang.arc.attachedcall"
void cannot_ask(Leaf *leaf) { use([leaf logging]); }

// The runtime vouches for another file's method.
// CHECK-LABEL: define {{.*}} @asks_elsewhere(
// CHECK: call ptr %{{[0-9]+}}({{.*}} inttoptr (i64 [[#]] to ptr)){{[^[]*$}}
// CHECK: _site_send({{.*}}"clang.arc.attachedcall"
void asks_elsewhere(Root *root) { use([root made]); }
