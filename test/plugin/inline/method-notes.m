// A file tells the runtime which of its methods are plain accessors, and no others.
// RUN: %optimise -fobjc-arc | grep '^@objcfast.method_notes' | FileCheck %s --implicit-check-not=@__objc_ivar_offset
#include "Inputs/Leaf.h"

@implementation Leaf {
  int plain;
  volatile int changing;
  __weak Root *weak;
  Leaf *other;
}
// CHECK: @_i_Leaf__get, ptr @__objc_ivar_offset_Leaf.plain
- (int)get {
  return plain;
}
// CHECK-SAME: @_i_Leaf__set_, ptr @__objc_ivar_offset_Leaf.plain
- (void)set:(int)value {
  plain = value;
}
- (int)computed {
  return plain + 1;
}
- (long)widened {
  return plain;
}
- (int)changing {
  return changing;
}
- (Root *)weak {
  return weak;
}
- (int)othersIvar {
  return other->plain;
}
- (void)setTwice:(int)value {
  plain = changing = value;
}
@end
