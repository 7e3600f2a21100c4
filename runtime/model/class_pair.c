#include "model/class_pair.h"

#include "base/memory.h"
#include "base/report.h"
#include "model/cache.h"
#include "model/class.h"
#include "model/layout.h"
#include "model/method.h"
#include "model/overrides.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The class, its metaclass and its name share one allocation.
Class class_pair_create_locked(Class superclass, const char *name, size_t extra_bytes,
                               uint32_t info) {
  ASSERT_LOCKED(&class_lock);
  size_t half = align_up(sizeof(struct objc_class) + extra_bytes, sizeof(void *));
  size_t name_size = strlen(name) + 1;
  char *storage = allocate_zeroed(1, 2 * half + name_size);
  class_define_locked((Class)storage, (Class)(storage + half), superclass,
                      memcpy(storage + 2 * half, name, name_size), info | CLASS_DYNAMIC);
  return (Class)storage;
}

static bool may_create_locked(Class superclass, const char *name) {
  ASSERT_LOCKED(&class_lock);
  if (superclass)
    class_require_linked(superclass);
  return name && !map_get(&classes_by_name, name) && !class_isMetaClass(superclass);
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes) {
  if (name && extraBytes > INT_MAX) {
    report("class %s cannot have %zu extra bytes; the limit is %d", name, extraBytes, INT_MAX);
    return Nil;
  }
  SCOPED_LOCK(&class_lock);
  return may_create_locked(superclass, name)
             ? class_pair_create_locked(superclass, name, extraBytes, 0)
             : Nil;
}

void class_pair_register_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (!class_register_locked(cls))
    report("duplicate class %s: the name was taken before objc_registerClassPair, and still finds "
           "the other class",
           cls->name);
  class_publish_fast_paths_locked(cls);
}

static bool is_live_pair(Class cls, const char *caller) {
  if (class_is_meta(cls))
    report("%s was given the metaclass of %s", caller, cls->name);
  else if (!class_has(cls, CLASS_DYNAMIC))
    report("%s: %s did not come from objc_allocateClassPair", caller, cls->name);
  else if (class_has(cls, CLASS_RETIRED))
    report("%s: %s has been disposed of", caller, cls->name);
  else
    return true;
  return false;
}

void objc_registerClassPair(Class cls) {
  SCOPED_LOCK(&class_lock);
  if (cls && is_live_pair(cls, __func__))
    class_pair_register_locked(cls);
}

static void free_half(Class cls) {
  cache_free_locked(cls);
  class_free_methods_locked(cls);
  struct class_extras *extras = cls->extras;
  if (!extras)
    return;
  for (size_t i = 0; i < extras->additions.count; i++)
    free(extras->additions.items[i]);
  free((void *)extras->additions.items);
  map_clear(&extras->method_index);
  free(extras);
}

// Takes a class's names away, and says whether it can be freed now. Reports the cause if not.
static bool retire(Class cls) {
  SCOPED_LOCK(&class_lock);
  if (!is_live_pair(cls, "objc_disposeClassPair"))
    return false;
  class_unregister_locked(cls);
  class_set_info(cls, CLASS_RETIRED);
  if (cls->first_subclass)
    report("objc_disposeClassPair: %s still has the subclass %s", cls->name,
           cls->first_subclass->name);
  return !cls->first_subclass;
}

// Returns the superclass if that has been kept only for this class's sake.
static Class free_pair(Class cls) {
  SCOPED_LOCK(&class_lock);
  assert(class_has(cls, CLASS_RETIRED) && !cls->first_subclass);
  Class superclass = cls->superclass;
  class_unlink_locked(cls);
  class_free_ivars_locked(cls);
  free_half(metaclass_of(cls));
  free_half(cls);
  free(cls);
  bool is_next = superclass && class_has(superclass, CLASS_RETIRED) && !superclass->first_subclass;
  return is_next ? superclass : Nil;
}

void objc_disposeClassPair(Class cls) {
  if (!cls || !retire(cls))
    return;
  for (; cls; cls = free_pair(cls)) {
    object_drop_side_state((id)cls);
    object_drop_side_state((id)metaclass_of(cls));
  }
}
