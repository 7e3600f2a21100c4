// Allocation and release take their fast paths from -O1 on, unless size, a sanitizer or the
// user says no.
// RUN: %optimise -O1 | FileCheck %s
// RUN: %optimise -O2 | FileCheck %s
// RUN: %optimise -O3 | FileCheck %s
// RUN: %optimise -fsanitize=undefined | FileCheck %s
// RUN: %optimise -O0 | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -Os | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -Oz | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -fplugin-arg-objcfast-no-inline | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -fsanitize=address | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -fsanitize=thread | FileCheck %s --check-prefix=CALLS
// RUN: %optimise -DOPT_OUT | FileCheck %s --check-prefix=OFF
#include "Inputs/Leaf.h"

// CHECK-LABEL: define {{.*}} @churn(
// CHECK: @llvm.threadlocal.address{{.*}}@objcfast_thread
// CHECK: store atomic i64
// CHECK: call void @objcfast.release_rest.{{[0-9a-f]+}}(
// CHECK-NOT: objcfast_inline

// CALLS-NOT: @objcfast
// CALLS: {{call|invoke}} {{.*}} @objc_alloc(
// CALLS-NOT: @objcfast
// CALLS: {{call|invoke}} {{.*}} @objc_release(
// CALLS-NOT: @objcfast

// OFF-NOT: @objcfast
// OFF: define {{.*}} @churn(
// OFF-NOT: @objcfast
#ifdef OPT_OUT
__attribute__((annotate("objcfast-off")))
#endif
void churn(void) {
  Root *object = [Root alloc];
  use(object);
  [object release];
}
