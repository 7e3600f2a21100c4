// -class and -self become calls for any receiver but super. The caller does not own the result.
// RUN: %emit_ir | FileCheck %s
// RUN: %emit_ir -fobjc-arc | FileCheck %s --check-prefixes=CHECK,ARC
#include "../Inputs/Root.h"

// CHECK-LABEL: define {{.*}} @classes(
// CHECK: @objc_opt_class(
// CHECK: @objc_opt_class(
int classes(id object) { return [object class] == [Root class]; }

// CHECK-LABEL: define {{.*}} @itself(
// CHECK: [[RESULT:%.+]] = call ptr @objc_opt_self(
// ARC-NEXT: @llvm.objc.retainAutoreleasedReturnValue(ptr [[RESULT]])
id itself(Root *object) { return [object self]; }

@interface Leaf : Root
@end
@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__class(
// CHECK-NOT: @objc_opt_class(
// CHECK: @objc_msg_lookup_super(
- (Class)class {
  return [super class];
}
@end

__attribute__((objc_root_class))
@interface Ticket
- (int)class;
- (id)self __attribute__((ns_consumes_self));
@end
// CHECK-LABEL: define {{.*}} @other_meanings(
// CHECK: @objc_msgSend({{.*}}selector_class_
// ARC: @objc_msgSend({{.*}}selector_self_
void other_meanings(Ticket *ticket) {
  [ticket class];
  [ticket self];
}
