// A breakpoint on a line stops the fast copy and the generic copy alike, with the same backtrace.
// REQUIRES: gdb, native
// RUN: %warm_cc -g -fno-optimize-sibling-calls -fobjc-arc %s -o %t
// RUN: grep -n 'marked lin[e]' %s | sed 's/^\([0-9]*\):.*/break breakpoints.m:\1/' > %t.breaks
// RUN: gdb -batch -nx -ex 'break warmed_up' -ex run -x %t.breaks \
// RUN:   -ex continue -ex continue -ex backtrace -ex 'info frame' -ex continue \
// RUN:   -ex continue -ex continue -ex backtrace -ex 'info frame' -ex continue \
// RUN:   -ex continue %t 2>&1 | FileCheck %s
#include "Inputs/warm.h"

static volatile int before, within, after;

@interface Leaf : NSObject
@property(nonatomic) int value;
- (void)touch;
@end
@implementation Leaf
- (void)touch {
  within = 1; // A marked line.
}
@end

static NOINLINE void enter(Leaf *leaf) {
  int value = leaf.value;
  before = value; // A marked line.
  [leaf touch];
  after = 1; // A marked line.
}

static NOINLINE void warmed_up(void) { after = 0; }

// CHECK: Breakpoint 3{{(\.[0-9]+)?}}, enter
// CHECK: Breakpoint 2{{(\.[0-9]+)?}}, {{.*}}touch
// CHECK: #0 {{.*}}touch
// CHECK-NEXT: #1 {{.*}}enter {{.*}}breakpoints.m:[[#CALL:]]
// CHECK: inlined into frame 1
// CHECK: Breakpoint 4{{(\.[0-9]+)?}}, enter

// CHECK: Breakpoint 3{{(\.[0-9]+)?}}, enter
// CHECK: Breakpoint 2{{(\.[0-9]+)?}}, {{.*}}touch
// CHECK: #0 {{.*}}touch
// CHECK-NEXT: #1 {{.*}}enter {{.*}}breakpoints.m:[[#CALL]]
// CHECK-NOT: inlined into
// CHECK: Breakpoint 4{{(\.[0-9]+)?}}, enter
// CHECK: exited normally
int main(void) {
  Leaf *leaf = [Leaf new];
  void (^visit)(void) = ^{
    enter(leaf);
  };
  WARM(visit());
  warmed_up();
  CHECK_EQ(misses_in(visit, ENDLESS), 0);
  _objc_flush_caches([NSObject class]);
  CHECK_EQ(misses_in(visit, ENDLESS), 1);
}
