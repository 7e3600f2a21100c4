// +alloc becomes objc_alloc when the receiver is known to be a class.
// RUN: %emit_ir -w | FileCheck %s
// RUN: %emit_ir -w -fobjc-arc | FileCheck %s
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @named(
// CHECK: [[CLASS:%.+]] = load ptr, ptr @._OBJC_REF_CLASS_Root
// CHECK-NEXT: call ptr @objc_alloc(ptr {{.*}}[[CLASS]])
// CHECK-NOT: @objc_msgSend
id named(void) { return [Root alloc]; }

// CHECK-LABEL: define {{.*}} @typed(
// CHECK: @objc_alloc(
id typed(Class cls) { return [cls alloc]; }

// CHECK-LABEL: define {{.*}} @dotted(
// CHECK: @objc_alloc(
id dotted(void) { return Root.alloc; }

// CHECK-LABEL: define {{.*}} @untyped(
// CHECK: @objc_msgSend({{.*}}selector_alloc_
id untyped(id cls) { return [cls alloc]; }

// CHECK-LABEL: define {{.*}} @qualified(
// CHECK: @objc_msgSend({{.*}}selector_alloc_
@protocol Allocating
+ (instancetype)alloc;
@end
id qualified(Class<Allocating> cls) { return [cls alloc]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_c_Leaf__alloc(
// CHECK-NOT: @objc_alloc(
// CHECK: @objc_msg_lookup_super(
+ (instancetype)alloc {
  return [super alloc];
}
// CHECK-LABEL: define {{.*}} @_c_Leaf__make(
// CHECK: @objc_alloc(
+ (id)make {
  return [self alloc];
}
@end

__attribute__((objc_root_class))
@interface Arena
+ (void *)alloc;
@end
// CHECK-LABEL: define {{.*}} @not_an_object(
// CHECK: @objc_msgSend({{.*}}selector_alloc_
void *not_an_object(void) { return [Arena alloc]; }
