// Foundation's NSObject has no marker for +new, -class, -self and -isKindOfClass:. They are skipped
// all the same, until they are overridden or replaced.
// RUN: %check_program
#include "Inputs/foundation.h"

static id const tagged = (id)9;

@interface Posing : Thing
@end
@implementation Posing
- (Class)class {
  return [Thing class];
}
@end

OBJC_ROOT_CLASS
@interface OtherRoot {
  Class isa;
}
@end
@implementation OtherRoot
+ (void)_TrivialAllocInit {
}
- (void)_ARCCompliantRetainRelease {
}
+ (Class)class {
  return self;
}
- (Class)class {
  return Nil;
}
@end

static void ask(id thing) {
  CHECK(objc_opt_class(thing) == [Thing class]);
  CHECK(objc_opt_isKindOfClass(thing, [NSObject class]));
  CHECK(!objc_opt_isKindOfClass(thing, [Posing class]));
}

static void they_are_skipped(void) {
  id thing = [Thing new];
  objc_registerSmallObjectClass_np([Thing class], 1);
  ask(thing);
  ask(tagged);
  CHECK(objc_opt_self(thing) == thing);
  CHECK_EQ(sent.type_tests, 0);
  CHECK(objc_opt_self(tagged) == tagged);
  [thing release];
}

static void a_class_is_still_asked_its_kind(void) {
  CHECK(objc_opt_isKindOfClass([Thing class], [NSObject class]));
  CHECK(!objc_opt_isKindOfClass([Thing class], object_getClass([Thing class])));
}

static void an_override_is_sent(void) {
  id posing = [Posing new];
  objc_registerSmallObjectClass_np([Posing class], 1);
  CHECK(objc_opt_class(posing) == [Thing class] && objc_opt_class(tagged) == [Thing class]);
  CHECK(objc_opt_isKindOfClass(posing, [Posing class]));
  [posing release];
}

static id nothing(void) { return nil; }

static void a_late_swizzle_is_sent(void) {
  id thing = [Thing new];
  objc_registerSmallObjectClass_np([Thing class], 1);
  ask(thing);
  class_replaceMethod([NSObject class], @selector(isKindOfClass:), (IMP)nothing, NULL);
  CHECK(!objc_opt_isKindOfClass(thing, [Thing class]));
  CHECK(!objc_opt_isKindOfClass(tagged, [Thing class]));
  class_replaceMethod([NSObject class], @selector(class), (IMP)nothing, NULL);
  CHECK(!objc_opt_class(thing) && !objc_opt_class(tagged));
  class_replaceMethod([NSObject class], @selector(self), (IMP)nothing, NULL);
  CHECK(!objc_opt_self(thing) && !objc_opt_self(tagged));
  [thing release];
}

static void new_is_skipped_until_replaced(void) {
  [[Thing new] release];
  sent.news = 0;
  id thing = objc_opt_new([Thing class]);
  CHECK(object_getClass(thing) == [Thing class]);
  CHECK_EQ(sent.news, 0);
  class_replaceMethod(object_getClass([NSObject class]), @selector(new), (IMP)nothing, NULL);
  CHECK(![Thing new] && !objc_opt_new([Thing class]));
  [thing release];
}

static void another_root_is_not_trusted(void) {
  id other = class_createInstance([OtherRoot class], 0);
  CHECK(!objc_opt_class(other) && !objc_opt_class(other));
  object_dispose(other);
}

RUN_CASES(CASE(they_are_skipped), CASE(a_class_is_still_asked_its_kind), CASE(an_override_is_sent),
          CASE(a_late_swizzle_is_sent), CASE(new_is_skipped_until_replaced),
          CASE(another_root_is_not_trusted))
