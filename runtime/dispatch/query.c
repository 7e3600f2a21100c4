// The API's questions about methods, whose answers may take a resolver or +initialize.
#include "dispatch/lookup.h"
#include "model/cache.h"

#include <objc/slot.h>

static SLOW_PATH struct method_record *search_for_record(Class cls, SEL selector) {
  SCOPED_LOCK(&class_lock);
  struct found_method found = class_find_method_locked(cls, selector);
  struct method_record *record = found.method ? method_record_locked(found) : NULL;
  if (record && class_has(cls, CLASS_INITIALIZED))
    cache_insert_record_locked(cls, selector, record);
  return record;
}

static struct method_record *find_record(Class cls, SEL selector) {
  struct method_record *record = cache_lookup_record(cls, selector);
  return record ? record : search_for_record(cls, selector);
}

static Method find_method(Class cls, SEL selector) {
  struct method_record *record = find_record(cls, selector);
  return record ? record->method : NULL;
}

BOOL class_respondsToSelector(Class cls, SEL name) {
  return cls && name && class_lookup(cls, name);
}
BOOL class_respondsToMethod(Class cls, SEL name) { return class_respondsToSelector(cls, name); }

Method class_getInstanceMethod(Class cls, SEL name) {
  IMP imp;
  if (!cls || !name || (cache_lookup(cls, name, &imp) && !imp))
    return NULL;
  class_require_linked(cls);
  Method method = find_method(cls, name);
  return method || !class_lookup(cls, name) ? method : find_method(cls, name);
}

Method class_getClassMethod(Class cls, SEL name) {
  return cls ? class_getInstanceMethod(class_is_meta(cls) ? cls : cls->isa, name) : NULL;
}

IMP class_getMethodImplementation(Class cls, SEL name) {
  if (!cls || !name)
    return NULL;
  IMP imp = class_lookup_for_send(cls, name);
  return imp ? imp : _objc_msgForward;
}

IMP class_getMethodImplementation_stret(Class cls, SEL name) {
  IMP imp = class_getMethodImplementation(cls, name);
  return imp == _objc_msgForward ? (IMP)_objc_msgForward_stret : imp;
}

IMP class_lookupMethod(Class cls, SEL name) { return class_getMethodImplementation(cls, name); }

struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *outVersion) {
  if (!cls || !selector)
    return NULL;
  class_initialize_once(cls);
  if (outVersion)
    *outVersion = objc_method_cache_version;
  return (struct objc_slot2 *)find_method(cls, selector);
}

struct objc_slot *objc_get_slot(Class cls, SEL selector) {
  if (!cls || !selector)
    return NULL;
  class_initialize_once(cls);
  struct method_record *record = find_record(cls, selector);
  return record ? &record->slot : NULL;
}

// Slots must stay as they are: Clang marks the lookup as writing nothing, and so may read one slot
// after asking for the next.
struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender) {
  (void)sender;
  static struct objc_slot forwarding = {.method = _objc_msgForward}, zero = {.method = return_zero},
                          long_double_zero = {.method = (IMP)objc_msgSend_fpret};
  struct method_record *known =
      is_pointer(*receiver) ? cache_lookup_record(isa_of(*receiver), selector) : NULL;
  if (likely(known))
    return &known->slot;
  IMP imp = objc_msg_lookup(*receiver, selector);
  if (!*receiver)
    return imp == return_zero ? &zero : &long_double_zero;
  struct objc_slot *slot = objc_get_slot(class_of(*receiver), selector);
  return slot ? slot : &forwarding;
}

struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector, uint64_t *outVersion) {
  IMP *imp = &objc_msg_lookup_sender(receiver, selector, nil)->method;
  struct objc_slot2 *slot =
      *receiver ? objc_get_slot2(class_of(*receiver), selector, outVersion) : NULL;
  if (!slot && outVersion)
    *outVersion = 0;
  return slot ? slot : (struct objc_slot2 *)imp;
}
