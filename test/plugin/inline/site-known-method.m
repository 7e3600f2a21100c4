// A send calls this file's method behind a guard, unless it passes things in another way.
// RUN: %optimise | FileCheck %s
#include "Inputs/Leaf.h"

@implementation Leaf
- (int)count {
  STAY_A_CALL;
  return reveal();
}
- (Large)large {
  STAY_A_CALL;
  return (Large){{reveal()}};
}
@end

// CHECK: @objcfast.site.count = private externally_initialized global {{.*}} i64 -1, ptr @_i_Leaf__count

// CHECK-LABEL: define {{.*}} @direct(
// CHECK: load atomic i64, {{.*}}@objcfast.site.count{{.*}} acquire
// CHECK: call i32 @_i_Leaf__count(
// CHECK: _site_send({{.*}}@objcfast.site.count)
int direct(Leaf *leaf) { return [leaf count]; }

// CHECK-LABEL: define {{.*}} @in_memory(
// CHECK: call void @_i_Leaf__large(
// CHECK: _site_send_stret({{.*}}@objcfast.site.large)
long in_memory(Leaf *leaf) { return [leaf large].parts[0]; }

__attribute__((objc_root_class))
@interface Stranger
- (double)count;
@end

// CHECK-LABEL: define {{.*}} @other_type(
// CHECK-NOT: @_i_Leaf__count
// CHECK: {{^}}}
double other_type(Stranger *stranger) { return [stranger count]; }
