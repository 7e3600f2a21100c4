// A method's result and argument types come back one by one, without their offsets.
//
// RUN: %check_program
#include "reports.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef float Vector __attribute__((vector_size(16)));
struct Big {
  long words[200];
};

@interface Typed : NSObject
@end
@implementation Typed
- (oneway void)take:(out double *)a big:(struct Big)b last:(short)c {
}
- (Vector)scale:(Vector)vector by:(float)factor plus:(Vector)other {
  return vector;
}
@end

static void check_types(Method method, const char *expected) {
  char joined[128];
  char *type = method_copyReturnType(method), *end = stpcpy(joined, type);
  for (unsigned i = 0; i < method_getNumberOfArguments(method); i++) {
    free(type);
    type = method_copyArgumentType(method, i);
    end = stpcpy(stpcpy(end, " "), type);
  }
  free(type);
  CHECK_STR(joined, expected);
  CHECK(method_copyArgumentType(method, method_getNumberOfArguments(method)) == NULL);
  CHECK(method_copyArgumentType(method, -1U) == NULL);
}

static Method added(const char *types) {
  SEL name = sel_registerName(types);
  class_addMethod([Typed class], name, (IMP)abort, types);
  return class_getInstanceMethod([Typed class], name);
}

int main(void) {
  Method take = class_getInstanceMethod([Typed class], @selector(take:big:last:));
  check_types(take, "Vv @ : o^d {Big=[200q]} s");
  // Clang gives a vector an offset but no type.
  check_types(class_getInstanceMethod([Typed class], @selector(scale:by:plus:)), " @ :  f ");
  check_types(added("i@:@*"), "i @ : @ *");
  check_types(added("v12@0:4i8"), "v @ : i");
  unsigned readable;
  CHECK_REPORTS("a structure is not closed",
                readable = method_getNumberOfArguments(added("v@:{Open=i")));
  CHECK_EQ(readable, 3);

  char buffer[6] = "xxxxx";
  method_getArgumentType(take, 3, buffer, 4);
  CHECK_STR(buffer, "{Bigx");
  method_getReturnType(take, buffer, sizeof buffer);
  CHECK(memcmp(buffer, "Vv\0\0\0", sizeof buffer) == 0);
  method_getArgumentType(take, 9, buffer, sizeof buffer);
  CHECK_STR(buffer, "");

  CHECK_EQ(method_getNumberOfArguments(NULL), 0);
  CHECK(method_copyReturnType(NULL) == NULL);
  return 0;
}
