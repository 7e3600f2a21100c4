// One object keeps hundreds of associations apart, and removing them releases each value once.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { Keys = 300 };
static int deallocs;
static char keys[Keys];

@interface Tag : NSObject
@end
@implementation Tag
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

int main(void) {
  id owner = [NSObject new], tags[Keys];
  for (int i = 0; i < Keys; i++) {
    tags[i] = [Tag new];
    objc_setAssociatedObject(owner, &keys[i], tags[i], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [tags[i] release];
  }
  @autoreleasepool {
    for (int i = 0; i < Keys; i++)
      CHECK(objc_getAssociatedObject(owner, &keys[i]) == tags[i]);
  }
  objc_removeAssociatedObjects(owner);
  CHECK(deallocs == Keys);
  for (int i = 0; i < Keys; i++)
    CHECK(objc_getAssociatedObject(owner, &keys[i]) == nil);
  [owner release];
  return 0;
}
