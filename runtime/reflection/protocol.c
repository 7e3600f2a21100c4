#include "reflection/protocol.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/class.h"
#include "model/selector.h"
#include "object/count.h"
#include "reflection/property.h"

#define FOR_EACH_PROTOCOL(slot, first_list)                                                        \
  for (struct protocol_list *list_ = (first_list); list_; list_ = list_->next)                     \
    for (Protocol **slot = list_->protocols; slot < list_->protocols + list_->count; (slot)++)

static struct map protocols_by_name = TEXT_MAP;

// Programs may subclass these two or add categories to them, so they have Clang's symbols.
EXPORTED struct objc_class object_class __asm__("._OBJC_CLASS_Object");
struct objc_class protocol_class;
EXPORTED Class object_class_reference __asm__("._OBJC_REF_CLASS_Object") = &object_class;
EXPORTED Class protocol_class_reference __asm__("._OBJC_REF_CLASS_Protocol") = &protocol_class;

void protocol_classes_init(void) {
  static struct objc_class metaclasses[2];
  class_define_builtin(&object_class, &metaclasses[0], Nil, "Object", 0);
  class_define_builtin(&protocol_class, &metaclasses[1], &object_class, "Protocol",
                       CLASS_RUNTIME_COUNTED | CLASS_STATIC_INSTANCES);
  protocol_class.instance_size = sizeof(struct objc_protocol);
  class_add_counting_methods(&protocol_class);
  class_addMethod(&protocol_class, SELECTOR(class), (IMP)object_getClass, "#16@0:8");
  class_addMethod(&metaclasses[1], SELECTOR(class), (IMP)_objc_rootInit, "#16@0:8");
}

struct objc_protocol *protocol_register_locked(struct objc_protocol *protocol) {
  ASSERT_LOCKED(&class_lock);
  struct map_entry *entry = map_claim(&protocols_by_name, protocol->name);
  if (!entry->value)
    entry->value = protocol;
  if (protocol->isa != &protocol_class) {
    if (entry->value != protocol) {
      protocol->itself = protocol;
      protocol->representative = entry->value;
    }
    store_release(&protocol->isa, &protocol_class);
  }
  return entry->value;
}

/// A copy may belong to an image that has yet to load, whose selectors cannot be read.
FAST_PATH Protocol *representative_of(Protocol *protocol) {
  if (unlikely(load_acquire(&protocol->isa) != &protocol_class))
    return objc_getProtocol(protocol->name) ?: protocol;
  return protocol->itself == protocol ? protocol->representative : protocol;
}

Protocol *objc_getProtocol(const char *name) {
  SCOPED_LOCK(&class_lock);
  return name ? map_get(&protocols_by_name, name) : NULL;
}

Protocol **objc_copyProtocolList(unsigned int *outCount) {
  SCOPED_LOCK(&class_lock);
  Protocol **protocols = (Protocol **)allocate_list(protocols_by_name.count, outCount),
           **next = protocols;
  MAP_FOR_EACH(entry, &protocols_by_name) { *next++ = entry->value; }
  return protocols;
}

const char *protocol_getName(Protocol *protocol) { return protocol ? protocol->name : "nil"; }

BOOL protocol_isEqual(Protocol *protocol, Protocol *other) {
  return protocol == other || (protocol && other && is_same_text(protocol->name, other->name));
}

/// A search of protocols and their ancestors, depth first, for whatever `test` returns.
struct search {
  void *(*test)(Protocol *protocol, const struct search *search);
  const void *wanted;
  bool is_optional, is_for_class;
  size_t steps;
  struct map visited;
};

/// Diamonds can make paths far outnumber protocols, so a long search starts keeping notes.
static bool already_visited(struct search *search, Protocol *protocol) {
  enum { SHORT_SEARCH = 64 };
  if (++search->steps <= SHORT_SEARCH)
    return false;
  if (map_get(&search->visited, protocol))
    return true;
  map_put(&search->visited, protocol, protocol);
  return false;
}

static void *search_lists(struct protocol_list *lists, struct search *search) {
  FOR_EACH_PROTOCOL(slot, lists) {
    if (already_visited(search, *slot))
      continue;
    void *found = search->test(*slot, search);
    if (!found)
      found = search_lists((*slot)->protocols, search);
    if (found)
      return found;
  }
  return NULL;
}

FAST_PATH void *search_from_lists(struct protocol_list *lists, struct search search) {
  void *found = search_lists(lists, &search);
  if (search.visited.entries)
    map_clear(&search.visited);
  return found;
}

FAST_PATH void *search_from(Protocol *protocol, struct search search) {
  if (!protocol || !search.wanted)
    return NULL;
  void *found = search.test(protocol, &search);
  return found ? found : search_from_lists(protocol->protocols, search);
}

static void *if_is_wanted(Protocol *protocol, const struct search *search) {
  return protocol_isEqual(protocol, (Protocol *)search->wanted) ? protocol : NULL;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other) {
  return search_from(protocol, (struct search){.test = if_is_wanted, .wanted = other}) != NULL;
}

static bool adopts(Class cls, Protocol *protocol) {
  struct protocol_list *lists = load_acquire(&class_of_pair(cls)->protocols);
  return lists &&
         search_from_lists(lists, (struct search){.test = if_is_wanted, .wanted = protocol});
}

// GNUstep Base's -conformsToProtocol: leaves the superclasses to this.
BOOL class_conformsToProtocol(Class cls, Protocol *protocol) {
  for (; cls && protocol; cls = superclass_of(cls))
    if (adopts(cls, protocol))
      return YES;
  return NO;
}

struct protocol_list *protocol_list_create(Protocol *protocol, struct protocol_list *next) {
  struct protocol_list *list = allocate_zeroed(1, sizeof *list + sizeof(Protocol *));
  *list = (struct protocol_list){.next = next, .count = 1};
  list->protocols[0] = protocol;
  return list;
}

BOOL class_addProtocol(Class cls, Protocol *protocol) {
  SCOPED_LOCK(&class_lock);
  if (!cls || !protocol || adopts(cls, protocol))
    return NO;
  cls = class_of_pair(cls);
  store_release(&cls->protocols,
                class_adopt_locked(cls, protocol_list_create(protocol, cls->protocols)));
  return YES;
}

static Protocol **copy_lists(struct protocol_list *lists, unsigned *count) {
  size_t total = 0;
  for (const struct protocol_list *list = lists; list; list = list->next)
    total += list->count;
  Protocol **protocols = (Protocol **)allocate_list(total, count), **next = protocols;
  FOR_EACH_PROTOCOL(slot, lists) { *next++ = representative_of(*slot); }
  return protocols;
}

Protocol **class_copyProtocolList(Class cls, unsigned int *outCount) {
  return copy_lists(cls ? load_acquire(&class_of_pair(cls)->protocols) : NULL, outCount);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned int *outCount) {
  return copy_lists(protocol ? protocol->protocols : NULL, outCount);
}

static void *wanted_method(Protocol *protocol, const struct search *search) {
  struct protocol_method_list *list =
      representative_of(protocol)->methods[search->is_optional][search->is_for_class];
  const struct objc_selector *wanted = search->wanted;
  for (int i = 0; list && i < list->count; i++)
    if (list->methods[i].selector->key == wanted->key)
      return &list->methods[i];
  return NULL;
}

static struct protocol_method find_method(Protocol *protocol, SEL name, BOOL isRequired,
                                          BOOL isInstance) {
  const struct protocol_method *method =
      search_from(protocol, (struct search){.test = wanted_method,
                                            .wanted = name,
                                            .is_optional = !isRequired,
                                            .is_for_class = !isInstance});
  return method ? *method : (struct protocol_method){0};
}

/// The selector has the plain types; the entry has the extended ones.
static struct objc_method_description describe(struct protocol_method method) {
  return (struct objc_method_description){method.selector,
                                          method.selector ? method.selector->types : NULL};
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL name,
                                                             BOOL isRequired, BOOL isInstance) {
  return describe(find_method(protocol, name, isRequired, isInstance));
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL isRequired,
                                            BOOL isInstance) {
  return find_method(protocol, name, isRequired, isInstance).types;
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL isRequired, BOOL isInstance,
                                                                   unsigned int *outCount) {
  const struct protocol_method_list *list =
      protocol ? representative_of(protocol)->methods[!isRequired][!isInstance] : NULL;
  unsigned count = list ? (unsigned)list->count : 0;
  if (outCount)
    *outCount = count;
  if (count == 0)
    return NULL;
  struct objc_method_description *descriptions = allocate((count + 1) * sizeof *descriptions);
  descriptions[count] = (struct objc_method_description){0};
  for (unsigned i = 0; i < count; i++)
    descriptions[i] = describe(list->methods[i]);
  return descriptions;
}

static void *wanted_property(Protocol *protocol, const struct search *search) {
  return property_find_in_lists(protocol->properties[search->is_for_class][search->is_optional],
                                search->wanted);
}

objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL isRequired,
                                     BOOL isInstance) {
  return search_from(protocol, (struct search){.test = wanted_property,
                                               .wanted = name,
                                               .is_optional = !isRequired,
                                               .is_for_class = !isInstance});
}

objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *outCount,
                                            BOOL isRequired, BOOL isInstance) {
  return property_copy_lists(protocol ? protocol->properties[!isInstance][!isRequired] : NULL,
                             outCount);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *outCount) {
  return protocol_copyPropertyList2(protocol, outCount, YES, YES);
}
