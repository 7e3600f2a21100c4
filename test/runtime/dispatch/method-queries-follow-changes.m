// A repeated class_getInstanceMethod or objc_get_slot sees an override, a swizzle or a new
// superclass.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <objc/slot.h>

@interface Base : NSObject
@end
@implementation Base
- (long)value {
  return 1;
}
- (long)inherited {
  return 1;
}
@end

@interface Leaf : Base
@end
@implementation Leaf
@end

static long two(id self, SEL command) { return 2; }
static long three(id self, SEL command) { return 3; }

static void expect(id object, long (*wanted)(id, SEL)) {
  for (int i = 0; i < 3; i++) {
    CHECK(method_getImplementation(class_getInstanceMethod([Leaf class], @selector(value))) ==
          (IMP)wanted);
    CHECK(objc_get_slot([Leaf class], @selector(value))->method == (IMP)wanted);
    CHECK_EQ([object value], wanted(object, NULL));
  }
}

int main(void) {
  id leaf = [Leaf new];
  Method original = class_getInstanceMethod([Base class], @selector(value));
  expect(leaf, (long (*)(id, SEL))method_getImplementation(original));
  method_setImplementation(original, (IMP)two);
  expect(leaf, two);
  CHECK(class_addMethod([Leaf class], @selector(value), (IMP)three, "q16@0:8"));
  expect(leaf, three);
  CHECK(class_getInstanceMethod([Leaf class], @selector(value)) != original);

  CHECK(class_getInstanceMethod([Leaf class], @selector(inherited)));
  class_setSuperclass([Leaf class], [NSObject class]);
  CHECK(!class_getInstanceMethod([Leaf class], @selector(inherited)));
  CHECK(!objc_get_slot([Leaf class], @selector(inherited)));
  expect(leaf, three);
  [leaf release];
}
