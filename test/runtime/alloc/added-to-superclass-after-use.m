// An +alloc or -init added to a class at run time reaches warm call sites of its subclasses.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Middle : NSObject
@end
@implementation Middle
@end
@interface Leaf : Middle
@end
@implementation Leaf
@end

static int allocs, inits;
static id stubAlloc(Class self, SEL cmd) {
  allocs++;
  return class_createInstance(self, 0);
}
static id stubInit(id self, SEL cmd) {
  inits++;
  return self;
}

static void churn(void) {
  for (int i = 0; i < 100; i++)
    [[[Leaf alloc] init] release];
}

int main(void) {
  const char *types =
      method_getTypeEncoding(class_getInstanceMethod([NSObject class], @selector(init)));
  churn();
  CHECK(class_addMethod(object_getClass([Middle class]), @selector(alloc), (IMP)stubAlloc, types));
  churn();
  CHECK(allocs == 100 && inits == 0);
  CHECK(class_addMethod([Middle class], @selector(init), (IMP)stubInit, types));
  churn();
  CHECK(allocs == 200 && inits == 100);
  return 0;
}
