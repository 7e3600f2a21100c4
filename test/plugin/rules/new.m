// +new becomes objc_opt_new when the receiver is known to be a class.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s --check-prefixes=CHECK,ARC
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @named(
// CHECK: [[OBJECT:%.+]] = call ptr @objc_opt_new(
// ARC-NEXT: call void @llvm.objc.release(ptr [[OBJECT]])
// CHECK-NEXT: ret void
void named(void) { (void)[Root new]; }

// CHECK-LABEL: define {{.*}} @dotted(
// CHECK: @objc_opt_new(
id dotted(void) { return Root.new; }

// CHECK-LABEL: define {{.*}} @untyped(
// CHECK: @objc_msgSend({{.*}}selector_new_
id untyped(id cls) { return [cls new]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_c_Leaf__new(
// CHECK-NOT: @objc_opt_new(
// CHECK: @objc_msg_lookup_super(
+ (instancetype)new {
  return [super new];
}
@end
