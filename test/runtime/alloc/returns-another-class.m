// In [[X alloc] init], -init is looked up on the object that +alloc returned, not on X.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Facade : NSObject
@end
@interface Concrete : Facade {
@public
  int ready;
}
@end

@implementation Facade
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
  return self == [Facade class] ? [Concrete allocWithZone:zone] : [super allocWithZone:zone];
}
@end
@implementation Concrete
- (instancetype)init {
  if ((self = [super init]))
    ready++;
  return self;
}
@end

int main(void) {
  for (int i = 0; i < 100; i++) {
    Concrete *made = (Concrete *)(i % 2 ? [[Facade alloc] init] : [Facade new]);
    CHECK(object_getClass(made) == [Concrete class]);
    CHECK(made->ready == 1);
    [made release];
  }
  return 0;
}
