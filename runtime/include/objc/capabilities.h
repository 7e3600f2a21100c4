// Asking what the runtime can do. A macro is defined only if the functions behind it exist.
#ifndef OBJCFAST_CAPABILITIES_H
#define OBJCFAST_CAPABILITIES_H

#include <objc/objc-types.h>

// The answer to these is yes.
#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_ARC 11
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_ARC_AUTORELEASE_DEBUG 16

// The answer to these is no.
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6
#define OBJC_CAP_LOW_MEMORY 7
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_TRACING 17
enum { OBJC_DEVELOPER_MODE = 8, OBJC_CAP_PROTOTYPES = 15 };

/// 1 if the runtime has this capability, otherwise 0.
OBJC_EXPORT int objc_test_capability(int capability);

/// Ends the program, with a message, unless the runtime has this capability.
#define OBJC_REQUIRE_CAPABILITY(capability)                                                        \
  (objc_test_capability(capability) ? (void)0 : objc_missingCapability_np(#capability))
OBJC_EXPORT void objc_missingCapability_np(const char *name) __attribute__((noreturn));

#endif
