// An object's class: reading it, testing it and changing it.
#include "dispatch/lookup.h"
#include "model/layout.h"
#include "model/overrides.h"
#include "object/count.h"

static Class visible_class(Class cls) {
  return cls && unlikely(class_has(cls, CLASS_PER_OBJECT)) ? cls->superclass : cls;
}

Class object_getClass(id object) { return object ? visible_class(class_of(object)) : Nil; }
const char *object_getClassName(id object) { return class_getName(object_getClass(object)); }
BOOL object_isClass(id object) { return is_pointer(object) && class_is_meta(isa_of(object)); }

void *object_getIndexedIvars(id object) {
  return is_pointer(object) ? (char *)object + alignedInstanceSize(isa_of(object)) : NULL;
}

// Outside the heap this may be raw memory: no word is touched, and the old isa is followed only if
// the new one is a metaclass.
Class object_setClass(id object, Class cls) {
  if (!is_pointer(object) || !cls)
    return object_getClass(object);
  if (!heap_contains(object)) {
    Class old = load_relaxed(&object->isa);
    if (class_is_meta(cls) && is_metaclass(old))
      return class_exchange_isa((Class)object, cls);
    store_release(&object->isa, cls);
    return old;
  }
  if (!class_admits_owner(cls))
    word_remove_owner(&slot_of(object)->word);
  if (!is_only_thread())
    return visible_class(__atomic_exchange_n(&object->isa, cls, __ATOMIC_ACQ_REL));
  Class old = isa_of(object);
  store_release(&object->isa, cls);
  return visible_class(old);
}

Class objc_opt_class(id object) { return class_fast(object); }
id objc_opt_self(id object) { return self_fast(object); }
BOOL objc_opt_isKindOfClass(id object, Class cls) { return is_kind_of_class_fast(object, cls); }

BOOL objc_opt_respondsToSelector(id object, SEL selector) {
  if (has_default(object, CUSTOM_RESPONDS_TEST))
    return selector && class_lookup(isa_of(object), selector);
  return SEND_WITH(BOOL, object, respondsToSelector, selector);
}

// The fast paths leave tagged pointers to these.
FAST_PATH bool is_tagged_with_default(id object, unsigned methods) {
  return is_tagged(object) && has_default(stand_in_for(object), methods);
}

Class class_slow(id object) {
  return is_tagged_with_default(object, CUSTOM_CLASS) ? isa_of(stand_in_for(object))
                                                      : SEND(Class, object, class);
}

id self_slow(id object) { return SEND(id, object, self); }

BOOL is_kind_of_class_slow(id object, Class cls) {
  if (is_tagged_with_default(object, CUSTOM_KIND_TEST))
    return class_descends_from(isa_of(stand_in_for(object)), cls);
  return SEND_WITH(BOOL, object, isKindOfClass, cls);
}
