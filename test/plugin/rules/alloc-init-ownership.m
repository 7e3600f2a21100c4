// Under ARC, objc_alloc_init is right only if -init takes over the reference that +alloc returns.
// Stock gnustep-2.2 uses it regardless, and over-releases or leaks.
// RUN: %emit_ir -fobjc-arc | FileCheck %s
// RUN: %emit_ir -fobjc-arc -fobjc-runtime=gnustep-2.2 | FileCheck %s
#include "../Inputs/Root.h"

__attribute__((objc_root_class))
@interface Borrowed
+ (instancetype)alloc __attribute__((objc_method_family(none)));
- (instancetype)init;
@end

// CHECK-LABEL: define {{.*}} @unowned_alloc(
// CHECK: @objc_alloc(
// CHECK: [[OWNED:%.+]] = {{.*}} @llvm.objc.retainAutoreleasedReturnValue(
// CHECK: @objc_msgSend(ptr {{.*}}[[OWNED]], {{.*}}selector_init_
id unowned_alloc(void) { return [[Borrowed alloc] init]; }

__attribute__((objc_root_class))
@interface Borrowing
+ (instancetype)alloc;
- (instancetype)init __attribute__((objc_method_family(none)));
@end

// CHECK-LABEL: define {{.*}} @init_does_not_consume(
// CHECK: [[OWNED:%.+]] = call ptr @objc_alloc(
// CHECK: @objc_msgSend(ptr {{.*}}[[OWNED]], {{.*}}selector_init_
// CHECK: @llvm.objc.release(ptr [[OWNED]])
id init_does_not_consume(void) { return [[Borrowing alloc] init]; }

// CHECK-LABEL: define {{.*}} @extra_reference(
// CHECK: @objc_alloc(
// CHECK: @llvm.objc.retain(
// CHECK: @objc_msgSend({{.*}}selector_init_
id extra_reference(void) { return [(__bridge Root *)(__bridge_retained void *)[Root alloc] init]; }
