// NSObject's methods, sent to instances and to classes.
// RUN: %check_program
#include "check.h"

#include <objc/NSObject.h>

@protocol Named
@end

@interface Animal : NSObject <Named, NSCopying>
@end

@implementation Animal
- (id)first:(id)first {
  return first;
}
- (id)first:(id)first second:(id)second {
  return second;
}
- (id)copyWithZone:(NSZone *)zone {
  return [[self class] new];
}
+ (void)breed {
}
@end

@interface Dog : Animal
@end
@implementation Dog
@end

@interface Impostor : NSObject
@end
@implementation Impostor
- (Class)class {
  return [Dog class];
}
@end

static void instances_know_their_class(void) {
  Dog *dog = [Dog new];
  CHECK([dog class] == [Dog class] && [dog superclass] == [Animal class] && [dog self] == dog);
  CHECK([dog isKindOfClass:[Animal class]] && ![dog isKindOfClass:[Impostor class]]);
  CHECK([dog isMemberOfClass:[Dog class]] && ![dog isMemberOfClass:[Animal class]]);
  CHECK([dog conformsToProtocol:@protocol(Named)] && [dog conformsToProtocol:@protocol(NSObject)]);
  CHECK(![dog conformsToProtocol:@protocol(NSMutableCopying)] && ![dog isProxy]);
  CHECK([dog respondsToSelector:@selector(first:)] && ![dog respondsToSelector:@selector(breed)]);
  Dog *copy = [dog copy];
  CHECK([dog isEqual:dog] && ![dog isEqual:copy] && [dog hash] != [copy hash]);
  [copy release];
  [dog release];
}

static void questions_follow_an_overridden_class(void) {
  for (int round = 0; round < 2; round++) {
    Impostor *impostor = [Impostor new];
    CHECK([impostor isKindOfClass:[Animal class]] && [impostor isMemberOfClass:[Dog class]]);
    CHECK([impostor respondsToSelector:@selector(first:)]);
    [impostor release];
  }
}

static void classes_are_objects(void) {
  id dog = [Dog class];
  CHECK([dog superclass] == [Animal class] && [NSObject superclass] == Nil);
  CHECK([dog isKindOfClass:[NSObject class]] && ![dog isKindOfClass:[Dog class]]);
  CHECK([dog isMemberOfClass:object_getClass(dog)] && [dog isSubclassOfClass:dog]);
  CHECK([dog respondsToSelector:@selector(breed)] && ![dog respondsToSelector:@selector(first:)]);
  CHECK([dog instancesRespondToSelector:@selector(first:)]);
  CHECK([dog conformsToProtocol:@protocol(Named)]);
  CHECK([dog copy] == dog && [[dog retain] autorelease] == dog);
  for (int i = 0; i < 3; i++)
    [dog release];
  @autoreleasepool {
    CHECK_STR([[dog description] UTF8String], "Dog");
  }
}

static void counts_are_exact(void) {
  NSObject *object = [[NSObject allocWithZone:NULL] init];
  @autoreleasepool {
    CHECK_EQ([[[object retain] autorelease] retainCount], 2);
  }
  CHECK_EQ([object retainCount], 1);
  [object release];
}

static void sends_by_selector(void) {
  Dog *dog = [Dog new];
  CHECK([dog performSelector:@selector(self)] == dog);
  CHECK([dog performSelector:@selector(first:) withObject:@"a"] == @"a");
  CHECK([dog performSelector:@selector(first:second:) withObject:@"a" withObject:@"b"] == @"b");
  CHECK([dog methodForSelector:@selector(first:)] ==
        [Animal instanceMethodForSelector:@selector(first:)]);
  CHECK_ABORTS("-[Dog breed]: unrecognized selector", [dog performSelector:@selector(breed)]);
  CHECK_ABORTS("+[Dog first:]: unrecognized selector", [Dog performSelector:@selector(first:)]);
  CHECK_ABORTS("-[Dog mutableCopyWithZone:]", [dog mutableCopy]);
  CHECK_ABORTS("<null selector>", [dog performSelector:NULL]);
  [dog release];
}

RUN_CASES(CASE(instances_know_their_class), CASE(questions_follow_an_overridden_class),
          CASE(classes_are_objects), CASE(counts_are_exact), CASE(sends_by_selector))
