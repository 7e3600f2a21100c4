// A caller tells a method that it holds the arguments, but only if it does.
// RUN: %optimise -fobjc-arc | FileCheck %s
#include "Inputs/Leaf.h"

Root *global;

@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__take_(
// CHECK: ptrtoint ptr %1 to i64
- (void)take:(Root *)other {
  STAY_A_CALL;
  reveal();
  use(other);
}
@end

// CHECK-LABEL: define {{.*}} @holds(
// CHECK: call void @_i_Leaf__take_({{.*}} inttoptr (i64 [[#]] to ptr), ptr
void holds(Leaf *leaf) { [leaf take:[Root alloc]]; }

// CHECK-LABEL: define {{.*}} @passes_on(
// CHECK-NOT: @_i_Leaf__take_({{.*}} inttoptr
// CHECK: {{^}}}
void passes_on(Leaf *leaf) { [leaf take:global]; }

void keep(void *);

// CHECK-LABEL: define {{.*}} @holds_only_afterwards(
// CHECK-NOT: @_i_Leaf__take_({{.*}} inttoptr
// CHECK: {{^}}}
void holds_only_afterwards(Leaf *leaf, void *object) {
  [leaf take:(__bridge Root *)object];
  keep(object);
  (void)(__bridge_transfer Root *)object;
}
