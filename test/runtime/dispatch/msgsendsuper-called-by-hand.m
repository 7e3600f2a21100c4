// objc_msgSendSuper starts its search at the class it is given and passes the real receiver as
// self.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

@interface Parent : NSObject {
@public
  int base;
}
@end
@implementation Parent
- (double)plus:(int)n and:(double)x {
  return base + n + x;
}
@end
@interface Child : Parent
@end
@implementation Child
- (double)plus:(int)n and:(double)x {
  return -1;
}
@end

int main(void) {
  Child *child = [Child new];
  child->base = 100;
  struct objc_super target = {child, [Parent class]};
  double (*send)(struct objc_super *, SEL, int, double) = (void *)objc_msgSendSuper;
  for (int i = 0; i < 3; i++)
    CHECK(send(&target, @selector(plus:and:), i, 0.5) == 100.5 + i);
  [child release];
  return 0;
}
