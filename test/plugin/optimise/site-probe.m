// A send that nothing is known of probes the cache in line, or calls the image's own messenger.
// RUN: %optimise | FileCheck %s
#include "Inputs/Leaf.h"

// CHECK-LABEL: define {{.*}} @unknown(
// CHECK-NOT: objcfast.site
// CHECK: [[CALLEE:%[0-9]+]] = phi ptr {{.*}}@objc_msgSend,
// CHECK: call i32 [[CALLEE]]({{.*}}selector_count_
int unknown(Root *root) { return [root count]; }

// CHECK-LABEL: define {{.*}} @named(
// CHECK-NOT: objcfast.site
// CHECK: [[CALLEE:%[0-9]+]] = phi ptr {{.*}}@objc_msgSend,
// CHECK: call i32 [[CALLEE]]({{.*}}selector_total_
int named(void) { return [Root total]; }

// CHECK-LABEL: define {{.*}} @seldom(
// CHECK-NOT: load atomic
// CHECK: call i32 @objcfast.send.{{[0-9a-f]+}}({{.*}}selector_count_
int seldom(Root *root, int is_wanted) { return __builtin_expect(is_wanted, 0) ? [root count] : 0; }

// A selector that is not a constant is left alone.
// CHECK-LABEL: define {{.*}} @computed(
// CHECK-NEXT: call {{.*}} @objc_msgSend(
id objc_msgSend(id, SEL, ...);
int computed(Root *root, SEL selector) { return ((int (*)(id, SEL))objc_msgSend)(root, selector); }
