// Foundation's public classes stand for private subclasses, so their sends get no guess.
// RUN: %optimise -fobjc-arc | FileCheck %s --implicit-check-not=objcfast.site
#include "Inputs/Leaf.h"

@interface NSString : Root
@property(nonatomic, readonly) long length;
@property(nonatomic, readonly) long hash;
@end

@implementation NSString
- (long)hash {
  return 1;
}
@end

// CHECK-LABEL: define {{.*}} @property(
// CHECK: @objcfast_stand_ins
// CHECK: phi ptr {{.*}}@objc_msgSend,
long property(NSString *text) { return text.length; }

// CHECK-LABEL: define {{.*}} @in_this_file(
// CHECK: phi ptr {{.*}}@objc_msgSend,
long in_this_file(NSString *text) { return [text hash]; }
