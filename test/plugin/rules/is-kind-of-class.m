// -isKindOfClass: becomes objc_opt_isKindOfClass when it takes a class and returns one byte.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s
#include "../Inputs/Root.h"

Class first(void), second(void);

// CHECK-LABEL: define {{.*}} @in_order(
// CHECK: [[RECEIVER:%.+]] = call ptr @first()
// CHECK: [[CLASS:%.+]] = call ptr @second()
// CHECK: i8 @objc_opt_isKindOfClass(ptr {{.*}}[[RECEIVER]], ptr {{.*}}[[CLASS]])
BOOL in_order(void) { return [(id)first() isKindOfClass:second()]; }

#define DECLARE(name, result, parameter)                                                           \
  __attribute__((objc_root_class))                                                                 \
  @interface name                                                                                  \
  -(result)isKindOfClass : (parameter)cls;                                                         \
  @end
DECLARE(Boolean, _Bool, Class)
DECLARE(Signed, signed char, Class)
DECLARE(Wide, int, Class)
DECLARE(Numbered, BOOL, int)

// CHECK-LABEL: define {{.*}} @boolean(
// CHECK: [[BYTE:%.+]] = call {{.*}}i8 @objc_opt_isKindOfClass(
// CHECK: icmp ne i8 [[BYTE]], 0
_Bool boolean(Boolean *object) { return [object isKindOfClass:0]; }

// CHECK-LABEL: define {{.*}} @signed_byte(
// CHECK: [[BYTE:%.+]] = call {{.*}}i8 @objc_opt_isKindOfClass(
// CHECK: sext i8 [[BYTE]] to i32
int signed_byte(Signed *object) { return [object isKindOfClass:0]; }

// CHECK-LABEL: define {{.*}} @other_signatures(
// CHECK-COUNT-2: @objc_msgSend({{.*}}selector_isKindOfClass:
int other_signatures(Wide *wide, Numbered *numbered) {
  return [wide isKindOfClass:0] + [numbered isKindOfClass:0];
}

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__isKindOfClass_(
// CHECK-NOT: @objc_opt_isKindOfClass(
// CHECK: @objc_msg_lookup_super(
- (BOOL)isKindOfClass:(Class)cls {
  return [super isKindOfClass:cls];
}
@end
