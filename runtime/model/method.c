#include "model/method.h"

#include "base/memory.h"
#include "base/report.h"
#include "model/cache.h"
#include "model/class.h"
#include "model/overrides.h"
#include "model/selector.h"
#include "model/site.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { FIRST_ADDED_CAPACITY = 2, LONGEST_SCAN = 48 };

_Atomic(uint64_t) objc_method_cache_version = 1;

/// What is known of each method that has left the runtime.
static struct map handed_out;
/// Classes whose methods have left in a list. They get records only once one is needed, since most
/// callers just read them.
static struct map listed_classes;

Method method_find_in_lists(struct method_list *lists, SEL selector) {
  FOR_EACH_METHOD(method, lists) {
    if (method->selector->key == selector->key)
      return method;
  }
  return NULL;
}

size_t class_count_methods_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  size_t count = 0;
  for (const struct method_list *list = cls->methods; list; list = list->next)
    count += (size_t)list->count;
  return count;
}

static struct map *method_index(Class cls) {
  return cls->extras && cls->extras->method_index.count ? &cls->extras->method_index : NULL;
}

static void build_method_index(Class cls) {
  struct map *index = &class_extras_locked(cls)->method_index;
  FOR_EACH_METHOD(method, cls->methods) {
    struct map_entry *entry = map_claim(index, method->selector->key);
    if (!entry->value)
      entry->value = method;
  }
}

static Method search_own(Class cls, SEL selector) {
  const struct map *index = method_index(cls);
  return index ? map_get(index, selector->key) : method_find_in_lists(cls->methods, selector);
}

Method class_find_own_method_locked(Class cls, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  if (!method_index(cls) && class_count_methods_locked(cls) > LONGEST_SCAN)
    build_method_index(cls);
  return search_own(cls, selector);
}

FAST_PATH struct found_method search_upwards(Method (*in_one)(Class, SEL), Class cls,
                                             SEL selector) {
  for (; cls; cls = cls->superclass) {
    Method method = in_one(cls, selector);
    if (method)
      return (struct found_method){method, cls};
  }
  return (struct found_method){0};
}

struct found_method class_find_method_locked(Class cls, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  return search_upwards(class_find_own_method_locked, cls, selector);
}

struct found_method class_search_locked(Class cls, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  return search_upwards(search_own, cls, selector);
}

struct method_record *method_record_locked(struct found_method found) {
  ASSERT_LOCKED(&class_lock);
  struct map_entry *entry = map_claim(&handed_out, found.method);
  if (!entry->value) {
    Method method = found.method;
    struct method_record *record = entry->value = allocate_zeroed(1, sizeof *record);
    const char *types = method_getTypeEncoding(method);
    record->method = method;
    record->description = (struct objc_method_description){method->selector, types};
    record->slot = (struct objc_slot){.owner = found.owner,
                                      .cachedFor = found.owner,
                                      .types = types,
                                      .method = method->imp,
                                      .selector = method->selector};
  }
  return entry->value;
}

static SLOW_PATH struct method_record *record_among_listed_locked(Method wanted) {
  ASSERT_LOCKED(&class_lock);
  MAP_FOR_EACH(entry, &listed_classes) {
    Class cls = entry->value;
    FOR_EACH_METHOD(method, cls->methods) {
      method_record_locked((struct found_method){method, cls});
    }
  }
  map_clear(&listed_classes);
  struct method_record *record = map_get(&handed_out, wanted);
  if (!record)
    fatal("%p is not a method of any class; its class may have been disposed of", (void *)wanted);
  return record;
}

static struct method_record *record_of_locked(Method method) {
  ASSERT_LOCKED(&class_lock);
  return map_get(&handed_out, method) ?: record_among_listed_locked(method);
}

static void advance_cache_version_locked(void) {
  ASSERT_LOCKED(&class_lock);
  atomic_store_explicit(&objc_method_cache_version, objc_method_cache_version + 1,
                        memory_order_release);
}

// From here on, a null selector stands for all.

// Runs the statement for each class and metaclass whose cache may hold a method of `changed`. A
// root class's instance methods serve its metaclasses too.
#define FOR_EACH_AFFECTED_CACHE(cls, changed, selector, statement)                                 \
  FOR_EACH_USED_CLASS_BELOW(pair_, changed) {                                                      \
    Class cls = pair_;                                                                             \
    if (!(selector) || !class_is_meta(changed))                                                    \
      statement;                                                                                   \
    cls = metaclass_of(pair_);                                                                     \
    if (!(selector) || class_is_meta(changed) || !(changed)->superclass)                           \
      statement;                                                                                   \
  }

// A resolver is a class method, but may supply what the instances' caches know to be missing.
static void mend_caches_below(Class changed, SEL selector) {
  if (!selector) {
    FOR_EACH_AFFECTED_CACHE(cls, changed, NULL, cache_refresh_all_locked(cls));
  } else if (selector->key == SELECTOR(resolveInstanceMethod)->key ||
             selector->key == SELECTOR(resolveClassMethod)->key) {
    FOR_EACH_AFFECTED_CACHE(cls, changed, NULL, cache_empty_locked(cls));
  } else {
    FOR_EACH_AFFECTED_CACHE(cls, changed, selector, cache_refresh_locked(cls, selector));
  }
  advance_cache_version_locked();
}

static void methods_changed_locked(Class changed, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  if (selector)
    sites_reset_locked(selector);
  else
    sites_reset_all_locked();
  mend_caches_below(changed, selector);
  class_update_fast_paths_below_locked(changed, selector);
}

void class_methods_changed_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  methods_changed_locked(cls, NULL);
}

void class_attach_methods_locked(Class cls, struct method_list *lists) {
  ASSERT_LOCKED(&class_lock);
  if (!lists)
    return;
  struct method_list *older = cls->methods, *last = lists;
  while (last->next)
    last = last->next;
  last->next = older;
  cls->methods = lists;
  struct map *index = method_index(cls);
  bool is_in_use = class_has(class_of_pair(cls), CLASS_IN_USE), is_watched = false;
  for (struct method_list *list = lists; list != older; list = list->next) {
    for (Method method = list->methods; method < list->methods + list->count; method++) {
      if (index)
        map_put(index, method->selector->key, method);
      is_watched |= method->selector->key->watch_index != 0;
      if (is_in_use)
        methods_changed_locked(cls, method->selector);
    }
  }
  if (!is_in_use && is_watched)
    class_update_fast_paths_below_locked(cls, NULL);
  advance_cache_version_locked();
}

// Each list that the runtime adds is larger than the last, so a class has few of them.
static Method append_method(Class cls) {
  struct method_list *list = cls->methods;
  if (!list || list->count >= list->capacity) {
    int capacity = list && list->capacity ? 4 * list->capacity : FIRST_ADDED_CAPACITY;
    list = allocate_zeroed(1, sizeof *list + capacity * sizeof(struct objc_method));
    *list = (struct method_list){cls->methods, 0, capacity, sizeof(struct objc_method)};
    cls->methods = list;
  }
  return &list->methods[list->count++];
}

void class_add_method_locked(Class cls, SEL name, IMP imp, const char *types) {
  ASSERT_LOCKED(&class_lock);
  assert(!search_own(cls, name));
  SEL typed = sel_registerTypedName_np(selector_text(name), types ? types : "");
  Method method = append_method(cls);
  *method = (struct objc_method){imp, typed, typed->types};
  if (method_index(cls))
    map_put(method_index(cls), name->key, method);
  methods_changed_locked(cls, name);
}

static IMP swap_implementation(struct method_record *record, IMP imp) {
  IMP old = record->method->imp;
  store_release(&record->method->imp, imp);
  store_release(&record->slot.method, imp);
  record->slot.version++;
  return old;
}

static IMP set_implementation_locked(struct method_record *record, IMP imp) {
  ASSERT_LOCKED(&class_lock);
  IMP old = swap_implementation(record, imp);
  methods_changed_locked(record->slot.owner, record->slot.selector);
  return old;
}

// A sender that has seen one half of an exchange must see the other. Take the usual wrapper:
//
//     - (void)wrappedDraw { [self wrappedDraw]; }    exchanged with -draw
//
// If -draw already led to it while -wrappedDraw still did too, it would call itself. So each step
// is taken for both methods before the next is taken for either:
//
//   1. Suspend their cache slots and reset their sites. Senders now wait for class_lock.
//   2. Swap the IMPs.
//   3. Close the fast paths that stood for the old IMPs.
//   4. Mend the slots, which lets senders through.
static void exchange(Method first, Method second) {
  SCOPED_LOCK(&class_lock);
  struct method_record *records[] = {record_of_locked(first), record_of_locked(second)};
  for (size_t i = 0; i < COUNT_OF(records); i++) {
    const struct objc_slot *slot = &records[i]->slot;
    FOR_EACH_AFFECTED_CACHE(cls, slot->owner, slot->selector,
                            cache_suspend_locked(cls, slot->selector));
    sites_reset_locked(slot->selector);
  }
  advance_cache_version_locked();
  swap_implementation(records[1], swap_implementation(records[0], second->imp));
  for (size_t i = 0; i < COUNT_OF(records); i++)
    class_update_fast_paths_below_locked(records[i]->slot.owner, records[i]->slot.selector);
  for (size_t i = 0; i < COUNT_OF(records); i++)
    mend_caches_below(records[i]->slot.owner, records[i]->slot.selector);
}

static bool is_valid_change(Class cls, SEL name, IMP imp) {
  if (cls)
    class_require_linked(cls);
  return cls && name && imp;
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types) {
  if (!is_valid_change(cls, name, imp))
    return NO;
  SCOPED_LOCK(&class_lock);
  if (class_find_own_method_locked(cls, name))
    return NO;
  class_add_method_locked(cls, name, imp, types);
  return YES;
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types) {
  if (!is_valid_change(cls, name, imp))
    return NULL;
  SCOPED_LOCK(&class_lock);
  Method method = class_find_own_method_locked(cls, name);
  if (method)
    return set_implementation_locked(method_record_locked((struct found_method){method, cls}), imp);
  class_add_method_locked(cls, name, imp, types);
  return NULL;
}

IMP method_setImplementation(Method method, IMP imp) {
  if (!method || !imp)
    return NULL;
  SCOPED_LOCK(&class_lock);
  return set_implementation_locked(record_of_locked(method), imp);
}

void method_exchangeImplementations(Method first, Method second) {
  if (!first || !second)
    return;
  // A signal handler that sent one of the two on this thread would wait for ever.
  sigset_t all, former;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &former);
  exchange(first, second);
  pthread_sigmask(SIG_SETMASK, &former, NULL);
}

void _objc_flush_caches(Class cls) {
  SCOPED_LOCK(&class_lock);
  class_methods_changed_locked(cls);
}

Method *class_copyMethodList(Class cls, unsigned *outCount) {
  SCOPED_LOCK(&class_lock);
  Method *methods = (Method *)allocate_list(cls ? class_count_methods_locked(cls) : 0, outCount);
  if (!methods)
    return NULL;
  Method *next = methods;
  for (struct method_list *list = cls->methods; list; list = list->next)
    for (int i = 0, count = list->count; i < count; i++)
      *next++ = &list->methods[i];
  map_put(&listed_classes, cls, cls);
  return methods;
}

void class_free_methods_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  map_remove(&listed_classes, cls);
  FOR_EACH_METHOD(method, cls->methods) { free(map_remove(&handed_out, method)); }
  for (struct method_list *list = cls->methods, *next; list; list = next) {
    next = list->next;
    if (list->capacity)
      free(list);
  }
  advance_cache_version_locked();
}

SEL method_getName(Method method) { return method ? method->selector : NULL; }
SEL method_getTypedSelector_np(Method method) { return method_getName(method); }
IMP method_getImplementation(Method method) { return method ? load_relaxed(&method->imp) : NULL; }

// The method's own string is the extended form, with class names that callers do not expect.
const char *method_getTypeEncoding(Method method) {
  return method ? method->selector->types : NULL;
}

struct objc_method_description *method_getDescription(Method method) {
  if (!method)
    return NULL;
  SCOPED_LOCK(&class_lock);
  return &record_of_locked(method)->description;
}
