// A property's send uses the ivar at an offset that the site learns; a mere method's does not.
// RUN: %optimise -fobjc-arc | FileCheck %s
#include "Inputs/Leaf.h"

// CHECK-NOT: @objcfast.site.count

// CHECK-LABEL: define {{.*}} @get(
// CHECK: load atomic i64, {{.*}}@objcfast.site.value{{.*}} acquire
// CHECK: load atomic i32, {{.*}} unordered
// CHECK: _site_send({{.*}}@objcfast.site.value)
int get(Root *root) { return root.value; }

// CHECK-LABEL: define {{.*}} @set(
// CHECK: store atomic i32 7, {{.*}} unordered
// CHECK: _site_send({{.*}}@"objcfast.site.setValue:", i32 {{.*}}7)
void set(Root *root) { root.value = 7; }

// CHECK-LABEL: define {{.*}} @call(
// CHECK-NOT: unordered
// CHECK: {{^}}}
int call(Root *root) { return [root count]; }

@interface Root (Linked)
@property(nonatomic, assign) Root *parent;
@end

// CHECK-LABEL: define {{.*}} @assign(
// CHECK: store atomic ptr {{.*}} unordered
void assign(__unsafe_unretained Root *root) { root.parent = root; }
