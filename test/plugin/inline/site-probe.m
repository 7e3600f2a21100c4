// A send that nothing is known of probes the cache in line; one to a named class gets a site.
// RUN: %optimise | FileCheck %s
#include "Inputs/Leaf.h"

// CHECK-LABEL: define {{.*}} @unknown(
// CHECK-NOT: objcfast.site
// CHECK: [[CALLEE:%[0-9]+]] = phi ptr {{.*}}@objc_msgSend,
// CHECK: call i32 [[CALLEE]]({{.*}}selector_count_
int unknown(Root *root) { return [root count]; }

// CHECK-LABEL: define {{.*}} @named(
// CHECK: load atomic i64, {{.*}}@objcfast.site.total{{.*}} acquire
// CHECK: call i32 %{{[0-9]+}}({{.*}}selector_total_
// CHECK: _site_send({{.*}}@objcfast.site.total)
int named(void) { return [Root total]; }

// A selector that is not a constant is left alone.
// CHECK-LABEL: define {{.*}} @computed(
// CHECK-NEXT: call {{.*}} @objc_msgSend(
id objc_msgSend(id, SEL, ...);
int computed(Root *root, SEL selector) { return ((int (*)(id, SEL))objc_msgSend)(root, selector); }
