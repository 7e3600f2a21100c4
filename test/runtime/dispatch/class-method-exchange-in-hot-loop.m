// Exchanging or replacing class methods changes the very next send from a warm call site.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Source : NSObject
@end
@implementation Source
+ (int)left {
  return 1;
}
+ (int)right {
  return 2;
}
@end
@interface Branch : Source
@end
@implementation Branch
@end

static int three(id self, SEL cmd) { return 3; }

int main(void) {
  Method left = class_getClassMethod([Source class], @selector(left));
  Method right = class_getClassMethod([Source class], @selector(right));
  int expected = 1;
  for (int i = 0; i < 4000; i++) {
    if (i == 1000)
      method_exchangeImplementations(left, right), expected = 2;
    if (i == 2000)
      method_setImplementation(left, (IMP)three), expected = 3;
    if (i == 3000)
      method_exchangeImplementations(left, right), expected = 1;
    CHECK([Source left] == expected);
    CHECK([Branch left] == expected);
  }
  return 0;
}
