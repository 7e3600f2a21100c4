// The class tree and the table of names.
//
// Invariant: a linked class's superclass is linked. Subclass links join classes; a metaclass is
//   reached through its class.
// Locking: class_lock guards the tree, the names and every class's lists (methods, ivars, protocols
//   and properties). No user code runs while it is held.
#pragma once

#include "abi/metadata.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/report.h"
#include "fast/object.h"

/// What few classes need.
struct class_extras {
  struct map method_index;           ///< Selector key to method, for classes with many methods.
  struct method_cache *traced_cache; ///< See model/cache.h.
  IMP constructor;                   ///< Its own .cxx_construct.
  IMP *trusted;                      ///< See model/overrides.h.
  Class own_metaclass;               ///< Set once object_setClass has been used on the class.
};

extern HIDDEN struct lock class_lock;

/// Names to registered classes. An alias is an entry whose key differs from its class's name.
extern HIDDEN struct map classes_by_name;

void classes_init(void);

struct class_extras *class_extras_locked(Class cls);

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

/// Makes a linked class findable by name. Returns false if another class has the name.
bool class_register_locked(Class cls);

extern HIDDEN struct objc_class absent_class;

/// The isa of any object but nil. Nil for a tag that has no class.
FAST_PATH Class class_of(id object) {
  if (likely(!is_tagged(object)))
    return isa_of(object);
  Class cls = load_acquire(&stand_in_for(object)->isa);
  return cls == &absent_class ? Nil : cls;
}

/// Visits `top` and all its subclasses, each after its superclass. Given a metaclass, it visits
/// classes all the same. Null visits every linked class.
Class class_next_below_locked(Class top, Class previous);

#define FOR_EACH_CLASS_BELOW(cls, top)                                                             \
  for (Class cls = class_next_below_locked(top, Nil); cls; cls = class_next_below_locked(top, cls))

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
