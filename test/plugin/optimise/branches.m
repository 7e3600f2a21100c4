// Sends in the two arms of a branch keep their selectors, though LLVM could merge them.
// RUN: %optimise -Rpass=objcfast 2>&1 > /dev/null | FileCheck %s
// CHECK-DAG: remark: the send of 'width' uses the ivar directly
// CHECK-DAG: remark: the send of 'height' uses the ivar directly
#include "../Inputs/Root.h"

@interface Extent : Root
@property(nonatomic) long width, height;
@end

long side(Extent *extent, int is_across) {
  if (is_across)
    return extent.width + 1;
  return extent.height + 1;
}
