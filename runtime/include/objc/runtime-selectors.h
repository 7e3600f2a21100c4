// Selectors. Part of <objc/runtime.h>.
//
// A selector may carry the types of the method that it was made for. Only its name chooses a
// method.
#ifndef OBJCFAST_RUNTIME_SELECTORS_H
#define OBJCFAST_RUNTIME_SELECTORS_H

#include <objc/objc-types.h>

/// The selector with this name and no types. The runtime keeps its own copy of the name.
OBJC_EXPORT SEL sel_registerName(const char *name);
/// Another name for sel_registerName.
OBJC_EXPORT SEL sel_getUid(const char *name);
/// The selector's name, or "<null selector>".
OBJC_EXPORT const char *sel_getName(SEL selector);
/// Whether the two have the same name. With the plugin, `==` tells the same.
OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);
/// Whether this is a selector that the runtime knows.
OBJC_EXPORT BOOL sel_isMapped(SEL selector);

/// The selector with this name and these types.
OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types);
/// The selector's types, or NULL if it has none.
OBJC_EXPORT const char *sel_getType_np(SEL selector);
/// Stores at most `capacity` of the types registered for a name, and returns how many there are.
/// Types that differ only in their offsets count as one.
OBJC_EXPORT unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity);
/// The same, but stores the selectors that carry those types.
OBJC_EXPORT unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity);

#endif
