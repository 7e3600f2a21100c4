// An atomic getter whose -retain is the first message to the value's class does not deadlock.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface OwnCount : NSObject
@end
@implementation OwnCount
- (instancetype)retain {
  return self;
}
- (oneway void)release {
}
- (instancetype)autorelease {
  return self;
}
@end

@interface Holder : NSObject {
@public
  id item;
}
@property(atomic, retain) id item;
@end
@implementation Holder
@synthesize item;
@end

int main(void) {
  // Many fresh classes, so that some class and some ivar share a stripe of any striped lock.
  for (int i = 0; i < 6000; i++) {
    char name[32];
    snprintf(name, sizeof name, "Untouched%d", i);
    Class untouched = objc_allocateClassPair([OwnCount class], name, 0);
    objc_registerClassPair(untouched);
    Holder *holder = [Holder new];
    holder->item = class_createInstance(untouched, 0);
    @autoreleasepool {
      CHECK(holder.item == holder->item);
    }
    object_dispose(holder->item);
    [holder release];
  }
  return 0;
}
