// A send runs this file's method behind a guard, or tries a few in turn, unless the types differ.
// RUN: %optimise | FileCheck %s
#include "Inputs/Leaf.h"

@interface Leaf (Own)
- (int)own;
- (Large)ownLarge;
- (int)overridden;
@end

@implementation Leaf (Own)
- (int)own {
  return 11111;
}
- (Large)ownLarge {
  return (Large){{22222}};
}
- (int)overridden {
  return 33333;
}
@end

@interface Twig : Leaf
@end
@implementation Twig
- (int)overridden {
  return 44444;
}
@end

// The site starts empty, and names the method that it is to vouch for.
// CHECK: @objcfast.site.own = private externally_initialized global {{.*}} i64 -1, {{.*}}@_i_Leaf_Own_own

// CHECK-LABEL: define {{.*}} @direct(
// CHECK: load atomic i64, ptr @objcfast.site.own acquire
// CHECK-DAG: 11111
// CHECK-DAG: call i32 {{.*}}selector_own_
int direct(Leaf *leaf) { return [leaf own]; }

// CHECK-LABEL: define {{.*}} @in_memory(
// CHECK: load atomic i64, ptr @objcfast.site.ownLarge acquire
// CHECK-DAG: 22222
// CHECK-DAG: call void {{.*}}sret{{.*}}selector_ownLarge_
long in_memory(Leaf *leaf) { return [leaf ownLarge].parts[0]; }

// CHECK-LABEL: define {{.*}} @either(
// CHECK-DAG: 33333
// CHECK-DAG: 44444
// CHECK: {{^}}}
int either(Leaf *leaf) { return [leaf overridden]; }

id objc_msgSend(id, SEL, ...);

@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__asOtherType(
// CHECK-NOT: {{11111|objcfast.site}}
// CHECK: {{^}}}
- (double)asOtherType {
  return ((double (*)(id, SEL))objc_msgSend)(self, @selector(own));
}
@end
