// Retained associations are released when the owner dies, even if it got no message in between.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int live;
static char key;

@interface Tag : NSObject
@end
@implementation Tag
- (instancetype)init {
  live++;
  return [super init];
}
- (void)dealloc {
  live--;
}
@end

int main(void) {
  for (int messaged = 1; messaged >= 0; messaged--) {
    @autoreleasepool {
      NSObject *owner = [NSObject new];
      objc_setAssociatedObject(owner, &key, [Tag new], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
      if (messaged)
        (void)[owner hash];
    }
    CHECK(live == 0);
  }
  return 0;
}
