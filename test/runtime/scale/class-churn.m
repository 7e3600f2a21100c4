// Making, using and disposing of 20,000 classes does not grow the process, and disposed names are
// free again.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Parent : NSObject
- (long)value;
@end
@implementation Parent
- (long)value {
  return 1;
}
@end

static long two(id self, SEL _cmd) { return 2; }

static const char *name(long n) {
  static char text[48];
  snprintf(text, sizeof text, "Passing%ld", n);
  return text;
}

static Class make_and_use(long n) {
  Class cls = objc_allocateClassPair([Parent class], name(n), 0);
  CHECK(cls != Nil);
  CHECK(class_addIvar(cls, "extra", sizeof(long), 3, "q"));
  CHECK(class_addMethod(
      cls, @selector(value), (IMP)two,
      method_getTypeEncoding(class_getInstanceMethod([Parent class], @selector(value)))));
  objc_registerClassPair(cls);
  Parent *o = [[cls alloc] init];
  CHECK_EQ([o value], 2);
  [o release];
  return cls;
}

static void one_at_a_time(void) {
  enum { WARM_UP = 5000 };
  long n = scaled(20000), before = 0;
  for (long i = 0; i < WARM_UP + n; i++) {
    if (i == WARM_UP)
      before = resident_bytes();
    objc_disposeClassPair(make_and_use(i));
    CHECK(objc_lookUpClass(name(i)) == Nil);
  }
  CHECK_LT(resident_bytes() - before, 256 * 1024);
}

static void many_alive_oldest_first(void) {
  long n = scaled(2000);
  Class *all = malloc(n * sizeof(Class));
  CHECK(all);
  for (long i = 0; i < n; i++)
    all[i] = make_and_use(i);
  for (long i = 0; i < n; i++) {
    CHECK(objc_lookUpClass(name(i)) == all[i]);
    objc_disposeClassPair(all[i]);
    CHECK(objc_lookUpClass(name(i)) == Nil);
  }
  free(all);
}

RUN_CASES(CASE(one_at_a_time), CASE(many_alive_oldest_first))
