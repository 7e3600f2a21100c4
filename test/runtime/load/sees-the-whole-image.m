// During +load, the image's other classes, categories and protocols are already usable.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int sawClass, sawProtocol, sawCategory;

@protocol Badge
@end
@interface Early : NSObject
@end
@interface Late : NSObject <Badge>
+ (int)number;
@end
@interface Late (Extra)
+ (int)extra;
@end

@implementation Early
+ (void)load {
  Class late = objc_getClass("Late");
  sawClass = late != Nil && [late number] == 4;
  sawProtocol = class_conformsToProtocol(late, @protocol(Badge));
  sawCategory = class_getClassMethod(late, @selector(extra)) && [Late extra] == 6;
}
@end
@implementation Late
+ (int)number {
  return 4;
}
@end
@implementation Late (Extra)
+ (int)extra {
  return 6;
}
@end

int main(void) {
  CHECK(sawClass);
  CHECK(sawProtocol);
  CHECK(sawCategory);
  return 0;
}
