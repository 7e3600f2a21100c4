// An alias finds its class by name. A weakly imported class is Nil unless something defines it.
//
// RUN: %cc -DDEFINITION -c %s -o %t.o
// RUN: %check_program %t.o
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

#ifdef DEFINITION
@interface Present : NSObject
@end
@implementation Present
+ (int)answer {
  return 42;
}
@end
#else
__attribute__((weak_import))
@interface Present : NSObject
+ (int)answer;
@end
__attribute__((weak_import))
@interface Absent : NSObject
+ (int)answer;
@end

@interface Original : NSObject
@end
@implementation Original
@end
@compatibility_alias Nickname Original;

int main(void) {
  CHECK(objc_getClass("Nickname") == [Original class] && [Nickname class] == [Original class]);
  CHECK(!objc_allocateClassPair([NSObject class], "Nickname", 0));
  CHECK(class_registerAlias_np([Original class], "Second") &&
        objc_lookUpClass("Second") == [Original class]);
  CHECK(!class_registerAlias_np([Original class], "Present"));

  for (int i = 0; i < 200; i++) {
    CHECK([Absent class] == Nil && [Absent alloc] == nil && [Absent new] == nil);
    CHECK([[Absent alloc] init] == nil && [Absent answer] == 0);
    id present = [[Present alloc] init];
    CHECK([present isKindOfClass:[Present class]] && ![present isKindOfClass:[Absent class]]);
    CHECK_EQ([Present answer], 42);
    [present release];
  }
  return 0;
}
#endif
