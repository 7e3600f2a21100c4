// Replacing NSObject's -retain takes effect for live objects, by message and through objc_retain.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

@interface Plain : NSObject
@end
@implementation Plain
@end

static int retains;
static id (*realRetain)(id, SEL);
static id spyRetain(id self, SEL cmd) {
  retains++;
  return realRetain(self, cmd);
}

int main(void) {
  id object = [Plain new];
  for (int i = 0; i < 100; i++)
    objc_release(objc_retain(object));
  Method method = class_getInstanceMethod([NSObject class], @selector(retain));
  realRetain = (id(*)(id, SEL))method_setImplementation(method, (IMP)spyRetain);
  [object retain];
  CHECK(retains == 1);
  objc_retain(object);
  CHECK(retains == 2);
  [object release];
  [object release];
  [object release];
  return 0;
}
