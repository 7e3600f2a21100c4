// A first allocation runs +initialize, superclass first, and uses an +alloc which that installs.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static char trace[32];

@interface Upper : NSObject
@end
@interface Lower : Upper
@end
@interface Zoned : NSObject
@end
@interface Patcher : NSObject
@end

static id installedAlloc(Class self, SEL cmd) {
  strcat(trace, "a");
  return class_createInstance(self, 0);
}

@implementation Upper
+ (void)initialize {
  strcat(trace, "U");
}
@end
@implementation Lower
+ (void)initialize {
  strcat(trace, "L");
}
@end
@implementation Zoned
+ (void)initialize {
  strcat(trace, "Z");
}
@end
@implementation Patcher
+ (void)initialize {
  strcat(trace, "P");
  Method inherited = class_getClassMethod(self, @selector(alloc));
  class_addMethod(object_getClass(self), @selector(alloc), (IMP)installedAlloc,
                  method_getTypeEncoding(inherited));
}
@end

int main(void) {
  for (int i = 0; i < 2; i++) {
    [[[Lower alloc] init] release];
    [[Zoned allocWithZone:NULL] release];
    CHECK(strcmp(trace, "ULZ") == 0);
  }
  [[[Patcher alloc] init] release];
  CHECK(strcmp(trace, "ULZPa") == 0);
  return 0;
}
