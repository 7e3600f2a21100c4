// Misuse that harms nothing is reported and refused, and the program goes on.
//
// RUN: %check_program
#include "reports.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Thing : NSObject
@end
@implementation Thing
@end

static int deallocs;

@interface Careless : NSObject
@end
@implementation Careless
- (void)dealloc {
  [self release];
  CHECK_EQ([self retainCount], 0);
  // This pair would be reported too, if the count were still one short.
  CHECK_REPORTS("", [[self retain] release]);
  CHECK_REPORTS("released once too often", [self release]);
  deallocs++;
  [super dealloc];
}
@end

static void release_last(id object) {
  int before = deallocs;
  CHECK_REPORTS("released once too often", [object release]);
  CHECK_EQ(deallocs, before + 1);
}

static id handed_over;

static void release_handed_over(long unused) {
  [[handed_over retain] release];
  release_last(handed_over);
}

static void over_release_in_dealloc(void) {
  release_last([Careless new]);
  release_last([Careless new]);
  release_last(class_createInstance([Careless class], 1 << 16));
  handed_over = [Careless new];
  run_threads(1, release_handed_over);
}

static Class make_class(Class superclass, const char *name) {
  Class cls = objc_allocateClassPair(superclass, name, 0);
  objc_registerClassPair(cls);
  return cls;
}

static void compiled_class(void) {
  Class cls = [Thing class];
  CHECK_REPORTS("Thing did not come from objc_allocateClassPair", objc_disposeClassPair(cls));
  CHECK_REPORTS("Thing did not come from objc_allocateClassPair", objc_registerClassPair(cls));
  CHECK_REPORTS("cannot be destroyed like an instance", object_dispose(cls));
  CHECK_REPORTS("cannot be destroyed like an instance", objc_destructInstance(cls));
  id thing = [Thing new];
  CHECK(objc_getClass("Thing") == cls && [thing class] == cls);
  [thing release];
}

static void bad_pairs(void) {
  Class made = make_class([NSObject class], "Made");
  CHECK_REPORTS("the metaclass of Made", objc_disposeClassPair(object_getClass(made)));
  CHECK_REPORTS("the metaclass of Made", objc_registerClassPair(object_getClass(made)));
  CHECK(objc_getClass("Made") == made);
  CHECK_REPORTS("extra bytes", made = objc_allocateClassPair(made, "Huge", SIZE_MAX));
  CHECK(!made);
}

static void bad_superclasses(void) {
  Class parent = make_class([NSObject class], "Parent"), child = make_class(parent, "Child"),
        former;
  CHECK_REPORTS("cannot be the superclass of Parent", former = class_setSuperclass(parent, child));
  CHECK(!former && class_getSuperclass(parent) == [NSObject class]);
  CHECK_REPORTS("only one is a metaclass", class_setSuperclass(child, object_getClass(parent)));
  Class other = object_getClass([Thing class]);
  CHECK_REPORTS("", former = class_setSuperclass(object_getClass(child), other));
  CHECK(former == object_getClass(parent) && class_getSuperclass(child) == [Thing class]);
}

static void disposed_before_its_subclasses(void) {
  static char key;
  Class top = make_class([NSObject class], "Top"), middle = make_class(top, "Middle");
  Class left = make_class(middle, "Left"), right = make_class(middle, "Right");
  id note = [NSObject new];
  objc_setAssociatedObject(top, &key, note, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  CHECK_REPORTS("Top still has the subclass Middle", objc_disposeClassPair(top));
  CHECK_REPORTS("Middle still has the subclass", objc_disposeClassPair(middle));
  CHECK_REPORTS("Top has been disposed of", objc_disposeClassPair(top));
  CHECK(!objc_getClass("Top") && !objc_getClass("Middle"));
  Class namesake = make_class([NSObject class], "Top");
  CHECK_REPORTS("", objc_disposeClassPair(left));
  id survivor = [right new];
  CHECK([survivor isKindOfClass:top]);
  [survivor release];
  CHECK_EQ([note retainCount], 2);
  CHECK_REPORTS("", objc_disposeClassPair(right));
  CHECK_EQ([note retainCount], 1);
  [note release];
  CHECK(namesake && objc_getClass("Top") == namesake);
}

static void instance_of_metaclass(void) {
  const char *refusal = "cannot have instances";
  Class metaclasses[] = {object_getClass([Thing class]), object_getClass([NSObject class])};
  for (int warmth = 0; warmth < 8; warmth++) {
    Class meta = metaclasses[warmth % 2];
    struct objc_object storage[32] = {0};
    id made[6];
    CHECK_REPORTS(refusal, made[0] = [meta alloc]);
    CHECK_REPORTS(refusal, made[1] = [meta allocWithZone:NULL]);
    CHECK_REPORTS(refusal, made[2] = [[meta alloc] init]);
    CHECK_REPORTS(refusal, made[3] = [meta new]);
    CHECK_REPORTS(refusal, made[4] = class_createInstance(meta, 0));
    CHECK_REPORTS(refusal, made[5] = objc_constructInstance(meta, storage));
    for (size_t i = 0; i < COUNT_OF(made); i++)
      CHECK(!made[i]);
    [[Thing new] release];
    [[NSObject new] release];
  }
}

RUN_CASES(CASE(compiled_class), CASE(bad_pairs), CASE(bad_superclasses),
          CASE(disposed_before_its_subclasses), CASE(instance_of_metaclass),
          CASE(over_release_in_dealloc))
