// Classes, categories and protocols that are reached only by name survive linking.
//
// RUN: %check_program -fuse-ld=bfd
// RUN: %check_program -flto
// RUN: %check_program -ffunction-sections -fdata-sections -Wl,--gc-sections
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

static int loads;

@protocol Findable
@end
@interface Unnamed : NSObject <Findable>
@end
@implementation Unnamed
+ (void)load {
  loads++;
}
@end
@implementation Unnamed (Extra)
+ (void)load {
  loads++;
}
- (int)fromCategory {
  return 8;
}
@end

int main(void) {
  Class unnamed = objc_getClass("Unnamed");
  CHECK(unnamed != Nil && loads == 2);
  CHECK(class_conformsToProtocol(unnamed, objc_getProtocol("Findable")));
  id object = [[unnamed alloc] init];
  CHECK(((int (*)(id, SEL))objc_msgSend)(object, sel_registerName("fromCategory")) == 8);
  [object release];
  return 0;
}
