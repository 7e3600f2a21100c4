// The class tree and the table of names.
//
// Invariant: a linked class's superclass is linked. Subclass links join classes; a metaclass is
//   reached through its class.
// Invariant: a class is in use from just before its +initialize, and only then has anything in its
//   caches. Its superclass is in use too, and it comes before every sibling that is not, so a
//   change to a method never visits the classes that a program has left alone.
// Locking: class_lock guards the tree, the names, the method lists and every change to a class. No
//   user code runs while it is held.
#pragma once

#include "abi/metadata.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/report.h"
#include "base/vector.h"
#include "fast/object.h"

/// What few classes need.
struct class_extras {
  struct map method_index;           ///< Selector key to method, for classes with many methods.
  struct method_cache *traced_cache; ///< See model/cache.h.
  IMP constructor;                   ///< Its own .cxx_construct.
  IMP *trusted;                      ///< See model/overrides.h.
  Class own_metaclass;               ///< Set once object_setClass has been used on the class.
  struct vector additions; ///< Memory that reflection has added, to be freed with the class.
  const uint8_t *strong_layout, *weak_layout; ///< See reflection/ivars.c.
};

extern HIDDEN struct lock class_lock;
extern HIDDEN Class first_root_class;

/// Names to registered classes. An alias is an entry whose key differs from its class's name.
extern HIDDEN struct map classes_by_name;

/// How many classes are found by their own names. It may be read without the lock.
extern HIDDEN size_t named_class_count;

void classes_init(void);

struct class_extras *class_extras_locked(Class cls);

/// Makes the class the owner of memory from malloc, and returns that memory.
void *class_adopt_locked(Class cls, void *memory);

static inline void class_set_info(Class cls, uint32_t info) {
  __atomic_fetch_or(&cls->info, info, __ATOMIC_RELEASE);
}

/// The class itself, or the class of which it is the metaclass.
static inline Class class_of_pair(Class cls) {
  return class_is_meta(cls) ? cls->instance_class : cls;
}

/// The other half of the class's pair, even while object_setClass has given it another isa.
static inline Class metaclass_of(Class cls) {
  Class isa = load_acquire(&cls->isa);
  const struct class_extras *extras = load_acquire(&cls->extras);
  return (extras ? load_relaxed(&extras->own_metaclass) : Nil) ?: isa;
}

/// Makes a class and its metaclass safe to send to: every send misses.
void class_prepare(Class cls);

/// Puts a prepared class and its metaclass into the tree, below `cls->superclass`.
void class_link_locked(Class cls);
void class_unlink_locked(Class cls);
void class_move_locked(Class cls, Class superclass);
void class_put_in_use_locked(Class cls);

/// Makes a linked class findable by name. Returns false if another class has the name.
bool class_register_locked(Class cls);

/// Takes away its name and its aliases.
void class_unregister_locked(Class cls);

extern HIDDEN struct objc_class absent_class;

/// The isa of any object but nil. Nil for a tag that has no class.
FAST_PATH Class class_of(id object) {
  if (likely(!is_tagged(object)))
    return isa_of(object);
  Class cls = load_acquire(&stand_in_for(object)->isa);
  return cls == &absent_class ? Nil : cls;
}

/// Visits `top` and then its subclasses, each after its superclass. Given a metaclass, it visits
/// classes all the same. Null visits every linked class.
FAST_PATH Class class_next_below_locked(Class top, Class previous, bool only_in_use) {
  ASSERT_LOCKED(&class_lock);
  top = top ? class_of_pair(top) : Nil;
  if (!previous)
    return top ? top : first_root_class;
  for (Class next = previous->first_subclass;; previous = previous->superclass) {
    if (next && (!only_in_use || class_has(next, CLASS_IN_USE)))
      return next;
    if (previous == top)
      return Nil;
    next = previous->next_sibling;
  }
}

#define WALK_CLASSES(cls, top, only_in_use)                                                        \
  for (Class cls = class_next_below_locked(top, Nil, only_in_use); cls;                            \
       cls = class_next_below_locked(top, cls, only_in_use))
#define FOR_EACH_CLASS_BELOW(cls, top) WALK_CLASSES(cls, top, false)
#define FOR_EACH_USED_CLASS_BELOW(cls, top) WALK_CLASSES(cls, top, true)

/// Sets up a class and its metaclass in zeroed storage, and links them. `name` is borrowed.
void class_define_locked(Class cls, Class metaclass, Class superclass, const char *name,
                         uint32_t info);

/// The same for a class of the runtime's own, which is also registered.
void class_define_builtin(Class cls, Class metaclass, Class superclass, const char *name,
                          uint32_t info);

/// Reports the cause if it may not.
FAST_PATH bool class_may_have_instances(Class cls) {
  if (likely(!class_is_meta(cls)))
    return true;
  report("the metaclass of %s cannot have instances; use objc_allocateClassPair", cls->name);
  return false;
}

/// Aborts, naming the cause, unless the class is linked.
void class_require_linked(Class cls);
