// A property's send uses the ivar at an offset that the site learns; a mere method's does not.
// RUN: %optimise -fobjc-arc | FileCheck %s
#include "Inputs/Leaf.h"

// CHECK-LABEL: define {{.*}} @get(
// CHECK: load atomic i64, ptr @objcfast.site.value acquire
// CHECK-DAG: load i32, ptr @objcfast.offset.value
// CHECK-DAG: call i32 {{.*}}selector_value_
int get(Root *root) { return root.value; }

// CHECK-LABEL: define {{.*}} @set(
// CHECK: load atomic i64, ptr @"objcfast.site.setValue:" acquire
// CHECK-DAG: load i32, ptr @"objcfast.offset.setValue:"
// CHECK-DAG: store i32 7,
// CHECK-DAG: call void {{.*}}selector_setValue:{{.*}}, i32 {{.*}}7)
void set(Root *root) { root.value = 7; }

// CHECK-LABEL: define {{.*}} @call(
// CHECK-NOT: @objcfast.offset
// CHECK: {{^}}}
int call(Root *root) { return [root count]; }

@interface Root (Linked)
@property(nonatomic, assign) Root *parent;
@end

// CHECK-LABEL: define {{.*}} @assign(
// CHECK-NOT: {{retain|release}}
// CHECK: store ptr %0,
// CHECK-NOT: {{retain|release}}
// CHECK: {{^}}}
void assign(__unsafe_unretained Root *root) { root.parent = root; }
