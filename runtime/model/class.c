#include "model/class.h"

#include "base/fork.h"
#include "base/memory.h"
#include "base/report.h"
#include "model/cache.h"
#include "model/method.h"
#include "model/overrides.h"

#include <stdlib.h>

struct lock class_lock = LOCK_OF_RANK(RANK_CLASSES);
struct map classes_by_name = TEXT_MAP;
struct objc_object stand_ins[TAG_MASK + 1] = {[0 ... TAG_MASK] = {&absent_class}};

Class first_root_class;
size_t named_class_count;

void classes_init(void) { lock_across_fork(&class_lock, 1, 0); }

struct class_extras *class_extras_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (!cls->extras)
    store_release(&cls->extras, (struct class_extras *)allocate_zeroed(1, sizeof *cls->extras));
  return cls->extras;
}

void *class_adopt_locked(Class cls, void *memory) {
  ASSERT_LOCKED(&class_lock);
  vector_append(&class_extras_locked(cls)->additions, memory);
  return memory;
}

static void prepare_half(Class cls) {
  cls->cache = empty_cache;
  cls->site_code = SITE_NO_CODE;
  cls->custom = CUSTOM_EVERYTHING;
  cls->info |= CLASS_LOADED;
}

void class_prepare(Class cls) {
  prepare_half(cls);
  prepare_half(cls->isa);
  cls->isa->instance_class = cls;
}

static Class *first_sibling(Class cls) {
  return cls->superclass ? &cls->superclass->first_subclass : &first_root_class;
}

// The first sibling's `previous_sibling` is the last, so that either end can be joined at once.
static void join_siblings(Class cls) {
  Class first = *first_sibling(cls);
  cls->previous_sibling = first ? first->previous_sibling : cls;
  if (first)
    first->previous_sibling = cls;
  bool goes_first = !first || class_has(cls, CLASS_IN_USE);
  cls->next_sibling = goes_first ? first : Nil;
  *(goes_first ? first_sibling(cls) : &cls->previous_sibling->next_sibling) = cls;
}

static void link_metaclass(Class cls) {
  Class superclass = cls->superclass;
  Class meta = metaclass_of(cls);
  store_relaxed(&meta->superclass, superclass ? superclass->isa : cls);
  store_relaxed(&meta->isa, superclass ? superclass->isa->isa : meta);
}

void class_link_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  assert(!cls->superclass || class_has(cls->superclass, CLASS_LINKED));
  link_metaclass(cls);
  cls->isa->instance_size = sizeof(struct objc_class);
  join_siblings(cls);
  class_update_fast_paths_locked(cls);
  cls->isa->info |= CLASS_LINKED;
  cls->info |= CLASS_LINKED;
}

void class_unlink_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  Class first = *first_sibling(cls);
  (cls->next_sibling ?: first)->previous_sibling = cls->previous_sibling;
  *(cls == first ? first_sibling(cls) : &cls->previous_sibling->next_sibling) = cls->next_sibling;
}

void class_put_in_use_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (!cls || class_has(cls, CLASS_IN_USE))
    return;
  class_put_in_use_locked(cls->superclass);
  class_unlink_locked(cls);
  class_set_info(cls, CLASS_IN_USE);
  join_siblings(cls);
  class_update_fast_paths_locked(cls);
}

void class_move_locked(Class cls, Class superclass) {
  ASSERT_LOCKED(&class_lock);
  if (class_has(cls, CLASS_IN_USE))
    class_put_in_use_locked(superclass);
  class_unlink_locked(cls);
  store_relaxed(&cls->superclass, superclass);
  join_siblings(cls);
  FOR_EACH_CLASS_BELOW(each, cls) { link_metaclass(each); }
  class_methods_changed_locked(cls);
}

bool class_register_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct map_entry *entry = map_claim(&classes_by_name, cls->name);
  if (!entry->value)
    entry->value = cls;
  bool is_named = entry->value == cls;
  if (is_named && !class_has(cls, CLASS_NAMED))
    store_relaxed(&named_class_count, named_class_count + 1);
  class_set_info(cls, CLASS_REGISTERED | (is_named ? CLASS_NAMED : 0));
  return is_named;
}

void class_unregister_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (class_has(cls, CLASS_NAMED)) {
    store_relaxed(&named_class_count, named_class_count - 1);
    __atomic_fetch_and(&cls->info, ~CLASS_NAMED, __ATOMIC_RELEASE);
  }
  if (map_get(&classes_by_name, cls->name) == cls)
    map_remove(&classes_by_name, cls->name);
  if (!class_has(cls, CLASS_HAS_ALIASES))
    return;
  struct vector aliases = {0};
  MAP_FOR_EACH(entry, &classes_by_name) {
    if (entry->value == cls)
      vector_append(&aliases, (void *)entry->key);
  }
  for (size_t i = 0; i < aliases.count; i++) {
    map_remove(&classes_by_name, aliases.items[i]);
    free(aliases.items[i]);
  }
  free(aliases.items);
}

void class_define_locked(Class cls, Class metaclass, Class superclass, const char *name,
                         uint32_t info) {
  ASSERT_LOCKED(&class_lock);
  *metaclass = (struct objc_class){.name = name, .info = CLASS_META};
  *cls =
      (struct objc_class){.isa = metaclass, .superclass = superclass, .name = name, .info = info};
  cls->instance_size = superclass ? superclass->instance_size : (long)sizeof(struct objc_object);
  cls->alignment_log2 = superclass ? superclass->alignment_log2 : __builtin_ctz(SLOT_GRANULE);
  class_prepare(cls);
  class_link_locked(cls);
}

void class_define_builtin(Class cls, Class metaclass, Class superclass, const char *name,
                          uint32_t info) {
  SCOPED_LOCK(&class_lock);
  class_define_locked(cls, metaclass, superclass, name, info | CLASS_BUILTIN);
  class_register_locked(cls);
}

void class_require_linked(Class cls) {
  if (unlikely(!class_has(cls, CLASS_LINKED)))
    fatal("class %s is used before the image that defines %s has been loaded", cls->name,
          class_has(cls, CLASS_LOADED) ? "its superclass" : "it");
}

const char *class_getName(Class cls) { return cls ? cls->name : "nil"; }
BOOL class_isMetaClass(Class cls) { return is_metaclass(cls); }
Class class_getSuperclass(Class cls) { return superclass_of(cls); }
int class_getVersion(Class cls) { return cls ? cls->version : 0; }

void class_setVersion(Class cls, int version) {
  if (cls)
    cls->version = version;
}

size_t class_getInstanceSize(Class cls) { return instance_size_of(cls); }

BOOL class_registerAlias_np(Class cls, const char *alias) {
  if (!cls || !alias)
    return NO;
  SCOPED_LOCK(&class_lock);
  struct map_entry *entry = map_claim(&classes_by_name, alias);
  if (!entry->value) {
    *entry = (struct map_entry){copy_string(alias), cls};
    class_set_info(cls, CLASS_HAS_ALIASES);
  }
  return entry->value == cls;
}

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag) {
  Class vacant = &absent_class;
  return cls && tag != 0 && tag <= TAG_MASK &&
         __atomic_compare_exchange_n(&stand_ins[tag].isa, &vacant, cls, false, __ATOMIC_RELEASE,
                                     __ATOMIC_RELAXED);
}
