// -retain, -release and -autorelease become calls for any receiver but super.
// RUN: %emit_ir -fobjc-weak | FileCheck %s
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @chain(
// CHECK: [[RETAINED:%.+]] = call ptr @objc_retain(
// CHECK-NEXT: [[POOLED:%.+]] = call ptr @objc_autorelease(ptr {{.*}}[[RETAINED]])
// CHECK-NEXT: call void @objc_release(ptr {{.*}}[[POOLED]])
void chain(Root *object) { [[object.retain autorelease] release]; }

// CHECK-LABEL: define {{.*}} @may_throw(
// CHECK: invoke void @objc_release(
void may_throw(id object) {
  @try {
    [object release];
  } @catch (...) {
  }
}

// Loading first would let another thread free the object in between.
// CHECK-LABEL: define {{.*}} @weak_variable(
// CHECK: @llvm.objc.loadWeakRetained(
// CHECK-NEXT: ret
id weak_variable(__weak id *variable) { return [*variable retain]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__release(
// CHECK-NOT: @objc_release(
// CHECK: @objc_msg_lookup_super(
- (oneway void)release {
  [super release];
}
@end

__attribute__((objc_root_class))
@interface Valve
- (void)retain;
- (int)release;
- (int)autorelease;
@end
// CHECK-LABEL: define {{.*}} @other_results(
// CHECK: @objc_msgSend({{.*}}selector_retain_
// CHECK: @objc_msgSend({{.*}}selector_release_
// CHECK: @objc_msgSend({{.*}}selector_autorelease_
void other_results(Valve *valve) {
  [valve retain];
  [valve release];
  [valve autorelease];
}
