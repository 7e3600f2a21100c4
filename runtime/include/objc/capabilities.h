// Asking what the runtime can do. That a macro is defined says only that the question is known.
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
#define OBJC_DEVELOPER_MODE 8
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_CAP_TRACING 17

/// 1 if the runtime has this capability, otherwise 0.
OBJC_EXPORT int objc_test_capability(int capability);

#endif
