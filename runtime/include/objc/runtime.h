// The runtime's functions, gathered from one header for each topic.
//
// Throughout: a function that is handed nil or NULL answers nil, NULL, NO or 0. An array or string
// from a function with "copy" in its name belongs to the caller, who passes it to free. Such an
// array ends in a null entry, an empty one is NULL, and the pointer to its count may be NULL.
// Names that end in _np are not part of Apple's interface.
#ifndef OBJCFAST_RUNTIME_H
#define OBJCFAST_RUNTIME_H

#include <objc/message.h>
#include <objc/objc-types.h>
#include <objc/runtime-classes.h>
#include <objc/runtime-images.h>
#include <objc/runtime-ivars.h>
#include <objc/runtime-methods.h>
#include <objc/runtime-objects.h>
#include <objc/runtime-properties.h>
#include <objc/runtime-protocols.h>
#include <objc/runtime-selectors.h>
#include <objc/runtime-type-codes.h>
#include <objc/slot.h>

/// C++ handlers always match objects by their dynamic class, as on Apple's runtime. So this returns
/// 1, the former setting, and reports a request for 0.
OBJC_EXPORT int objc_set_apple_compatible_objcxx_exceptions(int isCompatible);

#endif
