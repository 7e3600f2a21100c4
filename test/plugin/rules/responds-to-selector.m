// -respondsToSelector: becomes objc_opt_respondsToSelector when it takes just a selector.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @responds(
// CHECK: i8 @objc_opt_respondsToSelector(ptr {{.*}}, ptr {{.*}}selector_init_
BOOL responds(id object) { return [object respondsToSelector:@selector(init)]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__respondsToSelector_(
// CHECK-NOT: @objc_opt_respondsToSelector(
// CHECK: @objc_msg_lookup_super(
- (BOOL)respondsToSelector:(SEL)selector {
  return [super respondsToSelector:selector];
}
@end

__attribute__((objc_root_class))
@interface Variadic
- (BOOL)respondsToSelector:(SEL)selector, ...;
@end
__attribute__((objc_root_class))
@interface ByName
- (BOOL)respondsToSelector:(const char *)name;
@end
// CHECK-LABEL: define {{.*}} @other_signatures(
// CHECK-COUNT-2: @objc_msgSend({{.*}}selector_respondsToSelector:
int other_signatures(Variadic *variadic, ByName *by_name) {
  return [variadic respondsToSelector:0, 1] + [by_name respondsToSelector:"init"];
}
