// A file tells the runtime which of its methods are plain accessors, and no others.
// RUN: %optimise -fobjc-arc | grep '^@objcfast' | FileCheck %s --implicit-check-not=@__objc_ivar_offset
#include "Inputs/Leaf.h"

@implementation Leaf {
  int got, set, decoy;
  volatile int changing;
  __weak Root *weak;
  Leaf *other;
}
// CHECK: @__objc_ivar_offset_Leaf.got
- (int)get {
  return got;
}
// CHECK: @__objc_ivar_offset_Leaf.set
- (void)set:(int)value {
  set = value;
}
- (int)computed {
  return decoy + 1;
}
- (long)widened {
  return decoy;
}
- (int)changing {
  return changing;
}
- (Root *)weak {
  return weak;
}
- (int)othersIvar {
  return other->decoy;
}
- (void)setTwice:(int)value {
  decoy = changing = value;
}
@end
