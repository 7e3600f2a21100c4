// A caller asks for a retained result in place of _cmd, unless the method has a use for _cmd.
// RUN: %optimise -fobjc-arc | FileCheck %s
// RUN: %objc_stock -fplugin=%plugin -O2 -fobjc-arc -S -o - %s | FileCheck %s --check-prefix=ASM
#include "Inputs/Leaf.h"

void log_selector(SEL);

// The hand-off to a caller that makes no request needs the autorelease to be a jump.
// ASM-LABEL: {{^}}_i_Leaf__quiet:
// ASM-NOT: .cfi_endproc
// ASM: {{ (jmpq?|b) \*?objc_autoreleaseReturnValue| br x[0-9]+}}

@implementation Leaf
// The IMP makes no request of the direct entry.
// CHECK-LABEL: define {{.*}} @_i_Leaf__quiet.imp(
// CHECK-NEXT: musttail call ptr @_i_Leaf__quiet({{.*}} null)

// CHECK-LABEL: define {{.*}} @_i_Leaf__quiet(
// CHECK: ptrtoint ptr %1 to i64
// CHECK: tail call ptr @objc_autoreleaseReturnValue(
- (Root *)quiet {
  STAY_A_CALL;
  return [Root alloc];
}

// CHECK-NOT: @_i_Leaf__logging.imp
// CHECK-LABEL: define {{.*}} @_i_Leaf__logging(
// CHECK: call void @log_selector({{.*}} %1)
// CHECK-NOT: ptrtoint ptr %1 to
// CHECK: tail call ptr @objc_autoreleaseReturnValue(
- (Root *)logging {
  STAY_A_CALL;
  log_selector(_cmd);
  return [Root alloc];
}
@end

// The runtime vouches for the method, in whichever file it is, so the caller claims nothing.
// CHECK-LABEL: define {{.*}} @asks(
// CHECK: load atomic i64, ptr @objcfast.site.made acquire
// CHECK-DAG: @objcfast.enter_and_retain.
// CHECK-DAG: inttoptr (i64 1 to ptr)
// CHECK-NOT: {{attachedcall|retainAutoreleasedReturnValue}}
// CHECK: {{^}}}
void asks(Root *root) { use([root made]); }
