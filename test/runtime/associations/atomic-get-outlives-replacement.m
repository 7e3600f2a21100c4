// A value read under OBJC_ASSOCIATION_RETAIN stays alive until the pool drains, even once replaced.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int deallocs;
static char key;

@interface Tag : NSObject
@end
@implementation Tag
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

int main(void) {
  id owner = [NSObject new], tag = [Tag new];
  objc_setAssociatedObject(owner, &key, tag, OBJC_ASSOCIATION_RETAIN);
  [tag release];
  @autoreleasepool {
    CHECK(objc_getAssociatedObject(owner, &key) == tag);
    objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK(deallocs == 0);
  }
  CHECK(deallocs == 1);
  [owner release];
  return 0;
}
