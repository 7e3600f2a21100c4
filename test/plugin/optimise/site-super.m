// A send to super is skipped or inlined where its method is known, and otherwise probes the cache.
// RUN: %optimise -Rpass=objcfast 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
#import <objc/NSObject.h>

#include "Inputs/room.h"

@interface Base : NSObject
@end
@interface Base (Elsewhere)
- (int)unseen;
@end
@implementation Base
- (int)seen {
  return 12345;
}
- (id)echo:(id)object {
  return object;
}
@end

@interface Derived : Base
@end
@implementation Derived
// CHECK-LABEL: define {{.*}} @_i_Derived__init(
// CHECK: load atomic i64, ptr @objcfast.site.{{.*}} acquire
- (instancetype)init {
  // REMARK-DAG: [[@LINE+1]]:10: remark: skipped the root class's -init, behind a guard
  return [super init];
}

// CHECK-LABEL: define {{.*}} @_i_Derived__inherited(
// CHECK: load atomic i64, ptr @objcfast.site.seen acquire
// CHECK: 12345
- (int)inherited {
  // REMARK-DAG: [[@LINE+1]]:10: remark: inlined -[Base seen], behind a guard
  return [super seen];
}

// ARC's optimiser moves the retain of the argument into the middle of this send.
- (int)inheritedWith:(Base *)other {
  // REMARK-DAG: [[@LINE+1]]:13: remark: inlined -[Base echo:], behind a guard
  id echo = [super echo:other];
  return [other unseen] + [echo unseen];
}

// CHECK-LABEL: define {{.*}} @_i_Derived__probing(
// CHECK-NOT: {{objcfast.site|@objc_msg_lookup_super}}
// CHECK: call i32 %{{[0-9]+}}({{.*}}selector_unseen_
- (int)probing {
  // REMARK-DAG: [[@LINE+1]]:10: remark: inlined the lookup of 'unseen'
  return [super unseen];
}
@end
