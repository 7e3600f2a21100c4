// Protocols that are made at run time.
//
// Locking: class_lock.
#include "base/memory.h"
#include "base/report.h"
#include "model/class.h"
#include "reflection/property.h"
#include "reflection/protocol.h"

/// Those that are allocated but not registered, by name.
static struct map unfinished = TEXT_MAP;

static bool is_unfinished_locked(Protocol *protocol) {
  ASSERT_LOCKED(&class_lock);
  return map_get(&unfinished, protocol->name) == protocol;
}

static bool may_change_locked(Protocol *protocol, const char *function) {
  ASSERT_LOCKED(&class_lock);
  if (!protocol || is_unfinished_locked(protocol))
    return protocol != NULL;
  report("%s: protocol %s is registered, so it cannot change", function, protocol->name);
  return false;
}

Protocol *objc_allocateProtocol(const char *name) {
  if (!name || objc_getProtocol(name))
    return NULL;
  SCOPED_LOCK(&class_lock);
  if (map_get(&unfinished, name))
    return NULL;
  Protocol *protocol = allocate_zeroed(1, sizeof *protocol);
  *protocol = (Protocol){.isa = &protocol_class, .name = copy_string(name)};
  map_put(&unfinished, protocol->name, protocol);
  return protocol;
}

void objc_registerProtocol(Protocol *protocol) {
  SCOPED_LOCK(&class_lock);
  if (!may_change_locked(protocol, __func__))
    return;
  map_remove(&unfinished, protocol->name);
  protocol_register_locked(protocol);
}

void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types, BOOL isRequired,
                                   BOOL isInstance) {
  if (!name)
    return;
  SEL typed = sel_registerTypedName_np(sel_getName(name), types);
  SCOPED_LOCK(&class_lock);
  if (!may_change_locked(protocol, __func__))
    return;
  struct protocol_method_list **slot = &protocol->methods[!isRequired][!isInstance];
  int count = *slot ? (*slot)->count : 0;
  struct protocol_method_list *list =
      reallocate(*slot, 1, sizeof *list + (count + 1) * sizeof *list->methods);
  *list = (struct protocol_method_list){.count = count + 1, .stride = sizeof *list->methods};
  list->methods[count] = (struct protocol_method){typed, typed->types};
  *slot = list;
}

void protocol_addProtocol(Protocol *protocol, Protocol *parent) {
  SCOPED_LOCK(&class_lock);
  if (!parent || !may_change_locked(protocol, __func__))
    return;
  // This also rules out cycles.
  if (is_unfinished_locked(parent)) {
    report("%s: %s cannot inherit %s, which is not registered", __func__, protocol->name,
           parent->name);
    return;
  }
  struct protocol_list **end = &protocol->protocols;
  while (*end)
    end = &(*end)->next;
  *end = protocol_list_create(parent, NULL);
}

void protocol_addProperty(Protocol *protocol, const char *name,
                          const objc_property_attribute_t *attributes, unsigned int count,
                          BOOL isRequired, BOOL isInstance) {
  SCOPED_LOCK(&class_lock);
  if (!name || !may_change_locked(protocol, __func__))
    return;
  struct property_list **end = &protocol->properties[!isInstance][!isRequired];
  while (*end)
    end = &(*end)->next;
  *end = property_list_create(name, attributes, count, NULL);
}
