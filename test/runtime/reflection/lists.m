// The lists of classes and of methods follow every change, and what they hold can be used.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static long one(id self, SEL _cmd) { return 1; }
static long two(id self, SEL _cmd) { return 2; }

static Class make_class(const char *name) {
  Class cls = objc_allocateClassPair([NSObject class], name, 0);
  class_addMethod(cls, @selector(hash), (IMP)one, "Q16@0:8");
  return cls;
}

static void check_class_count(int expected) {
  unsigned count;
  Class *classes = objc_copyClassList(&count);
  CHECK_EQ(count, expected);
  CHECK_EQ(objc_getClassList(NULL, 0), expected);
  for (unsigned i = 0; i < count; i++)
    CHECK(objc_getClass(class_getName(classes[i])) == classes[i]);
  CHECK(!classes[count]);
  Class few[3] = {Nil};
  CHECK_EQ(objc_getClassList(few, 2), expected);
  CHECK(few[0] == classes[0] && few[1] == classes[1] && !few[2]);
  free(classes);
}

static void classes_are_counted_once(void) {
  int before = objc_getClassList(NULL, 0);
  Class first = make_class("Twin"), second = make_class("Twin");
  check_class_count(before);
  objc_registerClassPair(first);
  objc_registerClassPair(first);
  objc_registerClassPair(second);
  CHECK(class_registerAlias_np(first, "Alias"));
  check_class_count(before + 1);
  objc_disposeClassPair(second);
  check_class_count(before + 1);
  objc_disposeClassPair(first);
  check_class_count(before);
  CHECK(!objc_getClass("Twin") && !objc_getClass("Alias"));
}

static void listed_methods_can_be_changed(void) {
  Class kept = make_class("Kept"), gone = make_class("Gone");
  objc_registerClassPair(kept);
  id object = [kept new];
  CHECK_EQ([object hash], 1);
  free(class_copyMethodList(gone, NULL));
  Method *methods = class_copyMethodList(kept, NULL);
  objc_disposeClassPair(gone);
  CHECK(method_setImplementation(methods[0], (IMP)two) == (IMP)one && !methods[1]);
  CHECK_EQ([object hash], 2);
  free(methods);

  class_addMethod(kept, sel_registerName("later"), (IMP)one, "q16@0:8");
  methods = class_copyMethodList(kept, NULL);
  CHECK_STR(method_getDescription(methods[1])->types, "q16@0:8");
  method_exchangeImplementations(methods[0], methods[1]);
  CHECK_EQ([object hash], 1);
  free(methods);
  [object release];
}

RUN_CASES(CASE(classes_are_counted_once), CASE(listed_methods_can_be_changed))
