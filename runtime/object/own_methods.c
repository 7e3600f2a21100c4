// Methods for one object, which live in a hidden subclass of its class.
#include "dispatch/initialize.h"
#include "heap/word.h"
#include "model/class_pair.h"
#include "object/side_table.h"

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
