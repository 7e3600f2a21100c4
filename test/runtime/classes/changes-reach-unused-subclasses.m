// A change to a method skips the subclasses that have had no message, and holds for them all the
// same.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

@interface Base : NSObject
@end
@implementation Base
- (long)value {
  return 1;
}
+ (long)value {
  return 1;
}
@end

static int calls;
static long two(id self, SEL _cmd) { return 2; }
static id count_call(id self, SEL _cmd) { return calls++, self; }

static Class subclass_of(Class superclass) {
  static int made;
  char name[32];
  snprintf(name, sizeof name, "Sub%d", made++);
  Class cls = objc_allocateClassPair(superclass, name, 0);
  objc_registerClassPair(cls);
  return cls;
}

static void check_values(Class cls, long of_instance, long of_class) {
  Base *object = [cls new];
  CHECK_EQ([object value], of_instance);
  CHECK_EQ((long)[cls value], of_class);
  [object release];
}

// Using and disposing of classes reorders their siblings.
static void used_and_unused_siblings(void) {
  enum { CLASSES = 60 };
  Class classes[CLASSES];
  for (int i = 0; i < CLASSES; i++)
    classes[i] = subclass_of(i < CLASSES / 2 ? [Base class] : classes[i % 7]);
  for (int i = 0; i < CLASSES; i += 3)
    check_values(classes[i], 1, 1);
  for (int i = CLASSES - 1; i > 7; i -= 5) {
    objc_disposeClassPair(classes[i]);
    classes[i] = subclass_of([Base class]);
  }
  method_setImplementation(class_getInstanceMethod([Base class], @selector(value)), (IMP)two);
  for (int i = 0; i < CLASSES; i += 2)
    check_values(classes[i], 2, 1);
  method_setImplementation(class_getClassMethod([Base class], @selector(value)), (IMP)two);
  for (int i = 0; i < CLASSES; i++)
    check_values(classes[i], 2, 2);
}

static void methods_with_fast_paths(void) {
  Class unused = subclass_of(subclass_of([Base class]));
  class_addMethod([Base class], @selector(init), (IMP)count_call, "@16@0:8");
  class_addMethod([Base class], @selector(retain), (IMP)count_call, "@16@0:8");
  id object = objc_retain(class_createInstance(unused, 0));
  CHECK_EQ(calls, 1);
  [object release];
  [[unused new] release];
  CHECK_EQ(calls, 2);
}

static void destructor_without_any_message(void) {
  Class unused = subclass_of([Base class]);
  class_addMethod([Base class], sel_registerName(".cxx_destruct"), (IMP)count_call, "v16@0:8");
  object_dispose(class_createInstance(unused, 0));
  CHECK_EQ(calls, 1);
}

static void used_class_moves_below_unused_one(void) {
  Class used = subclass_of([Base class]), unused = subclass_of(subclass_of([Base class]));
  check_values(used, 1, 1);
  class_setSuperclass(used, unused);
  check_values(used, 1, 1);
  class_replaceMethod([Base class], @selector(value), (IMP)two, "q16@0:8");
  check_values(used, 2, 1);
}

static void root_method_serves_classes(void) {
  Class used = subclass_of([NSObject class]);
  CHECK(![used respondsToSelector:@selector(value)]);
  class_addMethod([NSObject class], @selector(value), (IMP)two, "q16@0:8");
  CHECK_EQ((long)[used value], 2);
}

RUN_CASES(CASE(used_and_unused_siblings), CASE(methods_with_fast_paths),
          CASE(destructor_without_any_message), CASE(used_class_moves_below_unused_one),
          CASE(root_method_serves_classes))
