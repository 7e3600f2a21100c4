// A retain goes while the function holds another reference, but not for one that comes later.
// RUN: %optimise -fobjc-arc -Rpass=objcfast 2>&1 > /dev/null | FileCheck %s --implicit-check-not='remark: removed a retain'
#include "Inputs/Leaf.h"

@implementation Leaf
- (void)take:(Root *)other {
  reveal();
  use(other);
}
@end

void held_already(__unsafe_unretained Leaf *leaf) {
  Root *outer = [Root alloc];
  // CHECK: remark: removed a retain and its release
  [leaf take:outer];
  use(outer);
}

Root *global;
void keep(void *);

void held_later(void) {
  Root *first = global;
  reveal();
  keep((__bridge void *)first);
  use((__bridge_transfer Root *)(__bridge void *)first);
}
