// objc_test_capability says yes to what the runtime does, and no to the rest.
//
// RUN: %cc %s -o %t && %run %t
#include "check.h"
#include <objc/capabilities.h>

int main(void) {
  CHECK(objc_test_capability(OBJC_CAP_ARC) && objc_test_capability(OBJC_CAP_SMALL_OBJECTS));
  CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
  CHECK(!objc_test_capability(OBJC_CAP_TYPE_DEPENDENT_DISPATCH));
  CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));
  return 0;
}
