// A send to super is guarded on the class where its lookup starts, and -init is skipped.
// RUN: %optimise -Rpass=objcfast 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
#include "Inputs/Leaf.h"

@implementation Leaf
// CHECK-LABEL: define {{.*}} @_i_Leaf__init(
// CHECK-NOT: @objc_msg_lookup_super
// CHECK: _site_lookup_super({{.*}}@objcfast.site.init)
- (instancetype)init {
  // REMARK-DAG: [[@LINE+1]]:10: remark: the send of 'init' is skipped while it reaches the root class's -init
  return [super init];
}

// CHECK-LABEL: define {{.*}} @_i_Leaf__initWithValue_(
// CHECK-NOT: @objc_msg_lookup_super
// CHECK: _site_lookup_super({{.*}}@"objcfast.site.initWithValue:")
- (instancetype)initWithValue:(int)value {
  // REMARK-DAG: [[@LINE+1]]:10: remark: the send of 'initWithValue:' calls the method that it last reached
  return [super initWithValue:value];
}
@end
