// A direct method is called directly. Stock gnustep-2.2 turns these calls into dynamic sends.
// RUN: %emit_ir -fobjc-runtime=gnustep-2.2 | FileCheck %s --implicit-check-not=@objc_alloc_init

__attribute__((objc_root_class))
@interface DirectAlloc
+ (instancetype)alloc __attribute__((objc_direct));
+ (instancetype)new __attribute__((objc_direct));
- (instancetype)init;
- (instancetype)retain __attribute__((objc_direct));
@end

__attribute__((objc_root_class))
@interface DirectInit
+ (instancetype)alloc;
- (instancetype)init __attribute__((objc_direct));
@end

// CHECK-LABEL: define {{.*}} @direct_alloc(
// CHECK: call {{.*}}DirectAlloc{{.+}}alloc{{.*}}(
// CHECK: @objc_msgSend({{.*}}selector_init_
id direct_alloc(void) { return [[DirectAlloc alloc] init]; }

// CHECK-LABEL: define {{.*}} @direct_init(
// CHECK: @objc_alloc(
// CHECK: call {{.*}}DirectInit{{.+}}init{{.*}}(
id direct_init(void) { return [[DirectInit alloc] init]; }

// CHECK-LABEL: define {{.*}} @direct_others(
// CHECK: call {{.*}}DirectAlloc{{.+}}new{{.*}}(
// CHECK: call {{.*}}DirectAlloc{{.+}}retain{{.*}}(
id direct_others(void) { return [[DirectAlloc new] retain]; }
