// A debugger shows an inlined method as a frame of its own.
// REQUIRES: gdb, native
// RUN: %cc -O2 -g -fno-optimize-sibling-calls -fobjc-arc -fverify-intermediate-code %s -o %t
// RUN: gdb -batch -nx -ex run -ex backtrace -ex 'up 2' -ex 'info frame' %t 2>&1 | FileCheck %s
#include "Inputs/warm.h"

static volatile int is_armed;

static NOINLINE void trap_if_armed(void) {
  if (is_armed)
    __builtin_trap();
}

@interface Leaf : NSObject
@end
@implementation Leaf
- (void)inner {
  // CHECK: #1 {{.*}}inner{{.*}}backtrace.m:[[@LINE+1]]
  trap_if_armed();
}
- (void)outer {
  // CHECK-NEXT: #2 {{.*}}outer{{.*}}backtrace.m:[[@LINE+1]]
  [self inner];
}
@end

// CHECK-NEXT: #3 {{.*}}enter{{.*}}backtrace.m:[[@LINE+2]]
// CHECK: inlined into frame 3
static NOINLINE void enter(Leaf *leaf) { [leaf outer]; }

int main(void) {
  Leaf *leaf = [Leaf new];
  WARM(enter(leaf));
  is_armed = 1;
  enter(leaf);
}
