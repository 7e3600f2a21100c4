// object_setClass on a class, as mocking libraries use it, shows at once in warm code. The class
// still makes its own instances, and takes its own metaclass back with all that changed meanwhile.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Real : NSObject {
@public
  long payload[20];
}
@end
@implementation Real
+ (long)answer {
  return 1;
}
- (long)answer {
  return 10;
}
@end

@interface Mock : NSObject
@end
@implementation Mock
+ (long)answer {
  return 2;
}
- (long)answer {
  return 20;
}
@end

NOINLINE static long by_name(void) { return [Real answer]; }
NOINLINE static long by_value(Class cls) { return [cls answer]; }
NOINLINE static long of_new_instance(Class cls) { return [(Real *)[cls new] answer]; }

static void expect(long answer) {
  Class real = objc_getClass("Real");
  for (int turn = 0; turn < 50000; turn++) {
    CHECK_EQ(by_name(), answer);
    CHECK_EQ(by_value(real), answer);
    CHECK_EQ(of_new_instance([Mock class]), 20);
    CHECK_EQ(of_new_instance(real), 10);
    Real *one = [Real new], *other = [real new];
    memset(one->payload, -1, sizeof one->payload);
    CHECK(object_getClass(other) == real && !other->payload[0] && !other->payload[19]);
  }
}

static long three(id self, SEL selector) { return 3; }

int main(void) {
  expect(1);
  Class real = [Real class], own = object_getClass(real), mock = object_getClass([Mock class]);
  CHECK(object_setClass(real, mock) == own);
  expect(2);
  class_replaceMethod(own, @selector(answer), (IMP)three, "q16@0:8");
  expect(2);
  CHECK(object_setClass(real, own) == mock);
  expect(3);
}
