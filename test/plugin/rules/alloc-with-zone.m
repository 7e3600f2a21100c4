// +allocWithZone: becomes objc_allocWithZone when the zone is certainly null.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s
#include "../Inputs/Root.h"

Class receiver(void);
void effect(void);

// CHECK-LABEL: define {{.*}} @null_zone(
// CHECK: call ptr @objc_allocWithZone(ptr {{[^,]*}})
id null_zone(void) { return [Root allocWithZone:0]; }

// CHECK-LABEL: define {{.*}} @side_effects(
// CHECK: [[CLASS:%.+]] = call ptr @receiver()
// CHECK: call void @effect()
// CHECK: @objc_allocWithZone(ptr {{.*}}[[CLASS]])
id side_effects(void) { return [receiver() allocWithZone:(effect(), (Zone *)0)]; }

// CHECK-LABEL: define {{.*}} @any_zone(
// CHECK: @objc_msgSend({{.*}}selector_allocWithZone:
id any_zone(Zone *zone) { return [Root allocWithZone:zone]; }

// A weak symbol's address may or may not be null.
extern Zone perhaps __attribute__((weak));
// CHECK-LABEL: define {{.*}} @constant_zone(
// CHECK: @objc_msgSend({{.*}}selector_allocWithZone:
id constant_zone(void) { return [Root allocWithZone:&perhaps]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_c_Leaf__allocWithZone_(
// CHECK-NOT: @objc_allocWithZone(
// CHECK: @objc_msg_lookup_super(
+ (instancetype)allocWithZone:(Zone *)zone {
  return [super allocWithZone:0];
}
@end
