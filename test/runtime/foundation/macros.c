// The macros and types by which Foundation chooses how to use the runtime.
// RUN: %cc %s -o %t && %run %t
#include <objc/objc-api.h>

#if !defined(__GNUSTEP_RUNTIME__) || defined(__GNU_LIBOBJC__) || defined(NeXT_RUNTIME)
#error Foundation would take this for another runtime
#endif

_Static_assert(OBJC_SMALL_OBJECT_SHIFT == 3 && OBJC_SMALL_OBJECT_MASK == 7, "Clang's tags");
_Static_assert(_Generic((BOOL)0, unsigned char: 1, default: 0), "part of selectors' symbols");
_Static_assert(offsetof(struct objc_slot, method) == 32, "compiled code reads it");

#include "check.h"

#include <objc/capabilities.h>

int main(void) {
  CHECK(objc_test_capability(OBJC_CAP_ARC) && objc_test_capability(OBJC_ARC_AUTORELEASE_DEBUG));
  CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
  CHECK(!objc_lookUpClass("NSObject") && !objc_lookUpClass("NSConstantString"));
  return 0;
}
