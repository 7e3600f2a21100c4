// Sends to one receiver share a guard, which holds until the next unknown call.
// RUN: %optimise -fobjc-arc | FileCheck %s --implicit-check-not='load atomic i64, ptr @{{"?}}objcfast.site'
#include "Inputs/Leaf.h"

@interface Box : Root
@property(nonatomic) int width, height, depth;
@end

// CHECK-LABEL: define {{.*}} @one_receiver(
// CHECK: load atomic i64, ptr @objcfast.site
int one_receiver(Box *box) { return box.width * box.height * box.depth; }

// CHECK-LABEL: define {{.*}} @two_receivers(
// CHECK-COUNT-2: load atomic i64, ptr @objcfast.site
int two_receivers(Box *a, Box *b) { return a.width * b.width + a.height * b.height; }

// CHECK-LABEL: define {{.*}} @across_a_call(
// CHECK: load atomic i64, ptr @objcfast.site
// CHECK: call i32 @reveal(
// CHECK: load atomic i64, ptr @objcfast.site
int across_a_call(Box *box) { return box.width + reveal() + box.height; }
