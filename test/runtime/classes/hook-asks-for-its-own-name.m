// A class hook that asks for the name that it was given gets Nil. Other names reach it still.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/hooks.h>

static int calls;

static Class make_class(const char *name) {
  char own_copy[16];
  snprintf(own_copy, sizeof own_copy, "%s", name);
  calls++;
  CHECK(!objc_getClass(own_copy));
  if (strcmp(name, "Throwing") == 0)
    @throw [NSObject class];
  Class superclass = objc_getClass(strcmp(name, "Child") == 0 ? "Parent" : "NSObject");
  Class cls = objc_allocateClassPair(superclass, name, 0);
  objc_registerClassPair(cls);
  return cls;
}

static void check_hook(void) {
  CHECK_STR(class_getName(class_getSuperclass(objc_getClass("Child"))), "Parent");
  CHECK_EQ(calls, 2);
  for (int i = 0; i < 2; i++)
    @try {
      objc_getClass("Throwing");
    } @catch (id thrown) {
      CHECK_EQ(calls, 3 + i);
    }
  CHECK_EQ(calls, 4);
}

static BOOL supply_class(const char *name, Class *cls) { return (*cls = make_class(name)) != Nil; }

static void apples_hook(void) {
  static objc_hook_getClass previous;
  objc_setHook_getClass(supply_class, &previous);
  check_hook();
}

static void gnusteps_hook(void) {
  _objc_lookup_class = make_class;
  check_hook();
}

RUN_CASES(CASE(apples_hook), CASE(gnusteps_hook))
