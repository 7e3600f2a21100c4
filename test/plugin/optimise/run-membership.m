// -isMemberOfClass: is answered in line only while the root class's methods would answer.
// RUN: %cc -O2 -fobjc-arc %s -o %t -Rpass=objcfast 2>&1 | FileCheck %s && %run %t
// CHECK: inlined the send of 'isMemberOfClass:' while the root class answers
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

@interface Animal : NSObject
@end
@implementation Animal
@end

@interface Cat : Animal
@end
@implementation Cat
@end

@interface Impostor : NSObject
@end
@implementation Impostor
- (Class)class {
  return [Cat class];
}
@end

static NOINLINE BOOL is_member(id object, Class cls) { return [object isMemberOfClass:cls]; }

static BOOL always(__unsafe_unretained id self, SEL command, Class cls) { return YES; }

int main(void) {
  id animal = [Animal new], cat = [Cat new];
  CHECK(is_member(cat, [Cat class]) && !is_member(cat, [Animal class]));
  CHECK(!is_member(nil, Nil) && !is_member(cat, Nil));
  CHECK(is_member([Impostor new], [Cat class]));
  CHECK(is_member([Cat class], object_getClass([Cat class])));
  CHECK(!is_member([Cat class], [Cat class]));

  class_addMethod([Cat class], @selector(isMemberOfClass:), (IMP)always, "C@:#");
  CHECK(is_member(cat, Nil) && !is_member(animal, Nil));
  class_replaceMethod([NSObject class], @selector(isMemberOfClass:), (IMP)always, "C@:#");
  CHECK(is_member(animal, Nil));
}
