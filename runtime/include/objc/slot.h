// Lookups whose results a caller may keep, as GNUstep Base does.
#ifndef OBJCFAST_SLOT_H
#define OBJCFAST_SLOT_H

#include <objc/objc-types.h>

/// A method, seen through its first field: a pointer to one can be cast to Method.
struct objc_slot2 {
  IMP method;
};

/// The result of a lookup under `-fobjc-legacy-dispatch`, and of objc_get_slot.
struct objc_slot {
  /// The class that defines the method.
  Class owner;
  /// The class that the lookup started at.
  Class cachedFor;
  const char *types;
  int version;
  IMP method;
  SEL selector;
};

/// Advances whenever a method is added or changed. A kept slot is good while this stays the same.
#if defined(__cplusplus) && !defined(__clang__)
OBJC_EXPORT volatile uint64_t objc_method_cache_version;
#else
__extension__ OBJC_EXPORT _Atomic(uint64_t) objc_method_cache_version;
#endif

/// The method that instances of the class have, or NULL. Stores the cache version if `outVersion`
/// is not NULL; 0 means that the slot must not be kept.
OBJC_EXPORT struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *outVersion);
/// The same for a receiver, with resolution and forwarding, which may replace `*receiver`.
OBJC_EXPORT struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector,
                                                        uint64_t *outVersion);

/// The two lookups above, with the larger kind of slot. `sender` is ignored.
OBJC_EXPORT struct objc_slot *objc_get_slot(Class cls, SEL selector);
OBJC_EXPORT struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender);

#endif
