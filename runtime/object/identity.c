// An object's class: reading it, testing it, changing it, and giving one object methods of its own.
#include "dispatch/lookup.h"
#include "model/class_pair.h"
#include "model/layout.h"
#include "model/overrides.h"
#include "object/count.h"
#include "object/side_table.h"

static Class visible_class(Class cls) {
  return cls && unlikely(class_has(cls, CLASS_PER_OBJECT)) ? cls->superclass : cls;
}

Class object_getClass(id object) { return object ? visible_class(class_of(object)) : Nil; }
const char *object_getClassName(id object) { return class_getName(object_getClass(object)); }
BOOL object_isClass(id object) { return is_pointer(object) && class_is_meta(isa_of(object)); }

void *object_getIndexedIvars(id object) {
  return is_pointer(object) ? (char *)object + alignedInstanceSize(isa_of(object)) : NULL;
}

// Outside the heap this may be raw memory: the old isa is not followed, and no word is touched.
Class object_setClass(id object, Class cls) {
  if (!is_pointer(object) || !cls)
    return object_getClass(object);
  if (!heap_contains(object)) {
    Class old = load_relaxed(&object->isa);
    store_release(&object->isa, cls);
    return old;
  }
  if (!class_admits_owner(cls))
    word_remove_owner(&slot_of(object)->word);
  return visible_class(__atomic_exchange_n(&object->isa, cls, __ATOMIC_ACQ_REL));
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

// The object's own class lives until the object is destroyed. If object_setClass has taken the
// object out of it, it is moved below the new class and used again.
static Class class_of_its_own(id object) {
  if (!is_pointer(object) || object_isClass(object))
    return is_pointer(object) ? isa_of(object) : Nil;
  class_initialize_once(isa_of(object));
  SCOPED_LOCK(&class_lock);
  Class cls = isa_of(object);
  if (class_has(cls, CLASS_PER_OBJECT))
    return cls;
  if (heap_contains(object)) {
    word_set_flags(&slot_of(object)->word, WORD_HAS_ASSOCIATIONS);
    word_remove_owner(&slot_of(object)->word);
  }
  SCOPED_LOCK(&stripe_for(object)->lock);
  Class *own = &side_overflow_locked(side_claim_locked(object))->per_object_class;
  if (*own)
    class_move_locked(*own, cls);
  else
    *own = class_pair_create_locked(cls, cls->name, 0, CLASS_PER_OBJECT | CLASS_BUILTIN);
  store_release(&object->isa, *own);
  return *own;
}

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types) {
  return class_addMethod(class_of_its_own(object), name, imp, types);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types) {
  return class_replaceMethod(class_of_its_own(object), name, imp, types);
}
