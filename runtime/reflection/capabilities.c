// The optional features of GNUstep's runtime interface, and which of them are here.
#include "base/report.h"

#include <errno.h>
#include <objc/capabilities.h>
#include <objc/hooks.h>

int objc_test_capability(int capability) {
  switch (capability) {
  case OBJC_CAP_EXCEPTIONS:
  case OBJC_CAP_SYNCRONIZE:
  case OBJC_CAP_PROPERTIES:
  case OBJC_CAP_PROPERTY_INTROSPECTION:
  case OBJC_CAP_OPTIONAL_PROTOCOLS:
  case OBJC_CAP_NONFRAGILE_IVARS:
  case OBJC_UNIFIED_EXCEPTION_MODEL:
  case OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES:
  case OBJC_CAP_ARC:
  case OBJC_CAP_ASSOCIATED_REFERENCES:
  case OBJC_CAP_SMALL_OBJECTS:
  case OBJC_ARC_AUTORELEASE_DEBUG:
    return 1;
  default:
    return 0;
  }
}

void objc_missingCapability_np(const char *name) {
  fatal("the program requires %s, which this runtime does not have", name);
}

int objc_set_apple_compatible_objcxx_exceptions(int isCompatible) {
  if (!isCompatible)
    report("%s(0): C++ handlers go on matching objects by their dynamic class", __func__);
  return 1;
}

int objc_registerTracingHook(SEL selector, objc_tracing_hook hook) {
  (void)selector, (void)hook;
  return ENOTSUP;
}
