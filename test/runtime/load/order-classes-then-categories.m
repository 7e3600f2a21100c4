// +load runs once each, superclass before subclass, all classes before categories, and is not
// inherited.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static char trace[16];

@interface Elder : NSObject
@end
@interface Younger : Elder
@end
@interface Silent : Elder
@end

@implementation Elder (Early)
+ (void)load {
  strcat(trace, "c");
}
@end
@implementation Younger
+ (void)load {
  strcat(trace, "Y");
}
@end
@implementation Silent
@end
@implementation Elder
+ (void)load {
  strcat(trace, "E");
}
@end

int main(void) {
  if (strcmp(trace, "EYc") != 0)
    fprintf(stderr, "order was %s\n", trace);
  CHECK(strcmp(trace, "EYc") == 0);
  return 0;
}
