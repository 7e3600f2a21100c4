// Loading an image: its selectors, protocols, classes and categories, and then its +load methods.
//
// Invariant: a class whose superclass has not been loaded waits, as does a category whose class has
//   not. Each image that arrives gives them another chance.
// Locking: class_lock, which is dropped before any +load runs.
#include "base/memory.h"
#include "base/options.h"
#include "base/report.h"
#include "base/vector.h"
#include "load/images.h"
#include "load/sections.h"
#include "load/startup.h"
#include "model/class.h"
#include "model/layout.h"
#include "model/method.h"
#include "model/selector.h"
#include "reflection/protocol.h"

#include <objc/hooks.h>
#include <stdlib.h>

enum { IMAGE_IS_NEW = 0, IMAGE_IS_LOADED = -1 };

void (*_objc_load_callback)(Class, struct objc_category *);

static struct vector waiting_classes, waiting_categories, waiting_aliases;

/// What has been linked or attached, in order, and must now be told so.
struct arrivals {
  struct arrival {
    Class cls;
    struct objc_category *category;
    IMP load;
  } *items;
  size_t count;
};

static void note_arrival(struct arrivals *arrivals, Class cls, struct objc_category *category) {
  struct method_list *methods = category ? category->class_methods : cls->isa->methods;
  IMP load = method_getImplementation(method_find_in_lists(methods, SELECTOR(load)));
  if (load || _objc_load_callback)
    arrivals->items[arrivals->count++] = (struct arrival){cls, category, load};
}

// A root class that vouches for its counting may end its -autorelease in objc_autorelease, which
// would send -autorelease to an overriding subclass a second time.
static void shorten_root_autorelease(Class cls) {
  if (cls->superclass || !method_find_in_lists(cls->methods, SELECTOR(compliantRetainRelease)))
    return;
  Method autorelease = method_find_in_lists(cls->methods, SELECTOR(autorelease));
  if (autorelease)
    autorelease->imp = (IMP)_objc_rootAutorelease;
}

static bool try_link(Class cls, struct arrivals *arrivals) {
  if (class_has(cls, CLASS_LINKED))
    return true;
  if (!class_has(cls, CLASS_LOADED) || (cls->superclass && !try_link(cls->superclass, arrivals)))
    return false;
  shorten_root_autorelease(cls);
  class_slide_ivars(cls);
  class_link_locked(cls);
  if (!class_register_locked(cls))
    report("duplicate class %s: it is defined in two images, and its name finds the first",
           cls->name);
  note_arrival(arrivals, cls, NULL);
  return true;
}

#define CHAIN_IN_FRONT(head, list)                                                                 \
  do {                                                                                             \
    if (list) {                                                                                    \
      (list)->next = head;                                                                         \
      store_release(&(head), list);                                                                \
    }                                                                                              \
  } while (0)

static bool try_attach(struct objc_category *category, struct arrivals *arrivals) {
  Class cls = map_get(&classes_by_name, category->class_name);
  if (!cls)
    return false;
  note_arrival(arrivals, cls, category);
  class_attach_methods_locked(cls, category->instance_methods);
  class_attach_methods_locked(cls->isa, category->class_methods);
  CHAIN_IN_FRONT(cls->protocols, category->protocols);
  CHAIN_IN_FRONT(cls->properties, category->properties);
  CHAIN_IN_FRONT(cls->isa->properties, category->class_properties);
  return true;
}

static bool try_alias(struct class_alias *alias) {
  Class cls = *alias->reference;
  if (!cls || !class_has(cls, CLASS_LINKED))
    return false;
  if (!map_get(&classes_by_name, alias->name))
    map_put(&classes_by_name, alias->name, cls);
  return true;
}

#define KEEP_FAILURES(waiting, item, attempt)                                                      \
  do {                                                                                             \
    size_t kept = 0;                                                                               \
    for (size_t i = 0; i < (waiting).count; i++) {                                                 \
      void *item = (waiting).items[i];                                                             \
      if (!(attempt))                                                                              \
        (waiting).items[kept++] = item;                                                            \
    }                                                                                              \
    (waiting).count = kept;                                                                        \
  } while (0)

static struct arrivals admit_waiting(void) {
  struct arrivals arrivals = {
      allocate_zeroed(waiting_classes.count + waiting_categories.count + 1, sizeof(struct arrival)),
      0};
  map_reserve(&classes_by_name, waiting_classes.count);
  KEEP_FAILURES(waiting_classes, cls, try_link(cls, &arrivals));
  KEEP_FAILURES(waiting_aliases, alias, try_alias(alias));
  KEEP_FAILURES(waiting_categories, category, try_attach(category, &arrivals));
  return arrivals;
}

static void load_protocols(const struct image_sections *image) {
  FOR_EACH_IN(protocol, image->protocols) {
    if (protocol->name)
      protocol_register_locked(protocol);
  }
  FOR_EACH_IN(reference, image->protocol_references) {
    if (*reference)
      *reference = protocol_register_locked(*reference);
  }
}

static struct arrivals read_sections(const struct image_sections *image, struct image bounds) {
  selectors_load(image->selectors.begin, image->selectors.end);
  SCOPED_LOCK(&class_lock);
  load_protocols(image);
  FOR_EACH_IN(cls, image->classes) {
    if (!*cls)
      continue;
    // Symbol interposition may have put another image's class here, whose selectors may be unread.
    if (bounds.path && !image_holds(bounds, (*cls)->name)) {
      report("duplicate class %s: %s defines it too, but all images use the first one's",
             (*cls)->name, *bounds.path ? bounds.path : "the program");
    } else if (!class_has(*cls, CLASS_LOADED)) {
      class_prepare(*cls);
      vector_append(&waiting_classes, *cls);
    }
  }
  FOR_EACH_IN(alias, image->aliases) {
    if (alias->name)
      vector_append(&waiting_aliases, alias);
  }
  FOR_EACH_IN(category, image->categories) {
    if (category->class_name)
      vector_append(&waiting_categories, category);
  }
  FOR_EACH_IN(string, image->strings) {
    if (string->isa && !class_has(string->isa, CLASS_STATIC_INSTANCES))
      class_set_info(string->isa, CLASS_STATIC_INSTANCES);
  }
  return admit_waiting();
}

static void send_load(const struct arrival *arrival) {
  const struct objc_category *category = arrival->category;
  TRACE_SCOPE(OPTION_COVERS(print_load, arrival->cls->name), "+[%s%s%s%s load]", arrival->cls->name,
              category ? "(" : "", category ? category->name : "", category ? ")" : "");
  void *pool = objc_autoreleasePoolPush();
  ((void (*)(Class, SEL))arrival->load)(arrival->cls, SELECTOR(load));
  objc_autoreleasePoolPop(pool);
}

void __objc_load(struct image_sections *image) {
  runtime_start();
  if (image->version == (uint64_t)IMAGE_IS_LOADED)
    return;
  if (image->version != IMAGE_IS_NEW)
    fatal("an image was compiled for version %llu of the gnustep-2 ABI; only version 0 exists",
          (unsigned long long)image->version);
  image->version = (uint64_t)IMAGE_IS_LOADED;
  struct image bounds = image_holding(image);
  image_pin(bounds);
  struct arrivals arrivals = read_sections(image, bounds);
  for (const struct arrival *each = arrivals.items; each < arrivals.items + arrivals.count;
       each++) {
    if (_objc_load_callback)
      _objc_load_callback(each->cls, each->category);
    if (each->load)
      send_load(each);
  }
  free(arrivals.items);
  image_announce(image);
}
