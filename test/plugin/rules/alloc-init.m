// [[Cls alloc] init] becomes one call of objc_alloc_init.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s --check-prefixes=CHECK,ARC
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @pair(
// CHECK: [[OBJECT:%.+]] = call ptr @objc_alloc_init(
// ARC-NEXT: call void @llvm.objc.release(ptr [[OBJECT]])
// CHECK-NEXT: ret void
void pair(void) { (void)[[Root alloc] init]; }

// CHECK-LABEL: define {{.*}} @through_casts(
// CHECK: @objc_alloc_init(
id through_casts(Class cls) { return [(Root *)([cls alloc]) init]; }

// CHECK-LABEL: define {{.*}} @may_throw(
// CHECK: invoke ptr @objc_alloc_init(
id may_throw(void) {
  @try {
    return [[Root alloc] init];
  } @catch (id caught) {
    return nil;
  }
}

// CHECK-LABEL: define {{.*}} @other_initialiser(
// CHECK: @objc_alloc(
// CHECK: @objc_msgSend({{.*}}selector_initWithValue:
id other_initialiser(void) { return [[Root alloc] initWithValue:1]; }

// CHECK-LABEL: define {{.*}} @dotted(
// CHECK: @objc_alloc(
// CHECK: @objc_msgSend({{.*}}selector_init_
id dotted(void) { return Root.alloc.init; }

// CHECK-LABEL: define {{.*}} @untyped(
// CHECK: @objc_msgSend({{.*}}selector_alloc_
// CHECK: @objc_msgSend({{.*}}selector_init_
id untyped(id cls) { return [[cls alloc] init]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_c_Leaf__make(
// CHECK: @objc_msg_lookup_super(
// CHECK: @objc_msgSend({{.*}}selector_init_
+ (id)make {
  return [[super alloc] init];
}
@end
