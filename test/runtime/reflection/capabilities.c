// objc_test_capability says yes to what the runtime does, and no to the rest.
//
// RUN: %cc %s -o %t && %run %t
#include "reports.h"
#include <objc/capabilities.h>
#include <objc/objc-auto.h>

#if defined(OBJC_CAP_PROTOTYPES) || defined(OBJC_DEVELOPER_MODE)
#error "These macros promise functions that do not exist."
#endif

int main(void) {
  CHECK(objc_test_capability(OBJC_CAP_ARC) && objc_test_capability(OBJC_CAP_SMALL_OBJECTS));
  CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
  CHECK(!objc_test_capability(OBJC_CAP_TYPE_DEPENDENT_DISPATCH));
  CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));
  CHECK(!objc_test_capability(OBJC_CAP_PROTOTYPES) && !objc_collectingEnabled());
  CHECK_REPORTS("", CHECK(objc_set_apple_compatible_objcxx_exceptions(1)));
  CHECK_REPORTS("go on matching", CHECK(objc_set_apple_compatible_objcxx_exceptions(0)));
  OBJC_REQUIRE_CAPABILITY(OBJC_CAP_ARC);
  CHECK_ABORTS("requires OBJC_CAP_TRACING", OBJC_REQUIRE_CAPABILITY(OBJC_CAP_TRACING));

  struct objc_object one, other;
  id variable;
  CHECK(objc_assign_global(&one, &variable) == &one && objc_read_weak(&variable) == &one);
  CHECK(!objc_atomicCompareAndSwapGlobal(&other, nil, &variable));
  CHECK(objc_atomicCompareAndSwapGlobal(&one, &other, &variable) && variable == &other);
  return 0;
}
