#include "reflection/property.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/class.h"

#include <string.h>

#define FOR_EACH_PROPERTY(property, first_list)                                                    \
  for (struct property_list *list_ = (first_list); list_; list_ = list_->next)                     \
    for (objc_property_t property = list_->properties;                                             \
         property < list_->properties + list_->count; (property)++)

objc_property_t property_find_in_lists(struct property_list *lists, const char *name) {
  FOR_EACH_PROPERTY(property, lists) {
    if (is_same_text(property->name, name))
      return property;
  }
  return NULL;
}

objc_property_t *property_copy_lists(struct property_list *lists, unsigned *count) {
  size_t total = 0;
  for (const struct property_list *list = lists; list; list = list->next)
    total += (size_t)list->count;
  objc_property_t *properties = (objc_property_t *)allocate_list(total, count), *next = properties;
  FOR_EACH_PROPERTY(property, lists) { *next++ = property; }
  return properties;
}

struct property_list *property_list_create(const char *name,
                                           const objc_property_attribute_t *attributes,
                                           unsigned count, struct property_list *next) {
  size_t text_size = strlen(name) + 1 + property_format_attributes(NULL, attributes, count) + 1;
  struct property_list *list =
      allocate_zeroed(1, sizeof *list + sizeof *list->properties + text_size);
  *list = (struct property_list){.count = 1, .stride = sizeof *list->properties, .next = next};
  char *name_copy = (char *)(list->properties + 1), *text = stpcpy(name_copy, name) + 1;
  property_format_attributes(text, attributes, count);
  list->properties[0] = (struct objc_property){.name = name_copy, .attributes = text};
  return list;
}

const char *property_getName(objc_property_t property) { return property ? property->name : NULL; }

const char *property_getAttributes(objc_property_t property) {
  return property ? load_acquire(&property->attributes) : NULL;
}

objc_property_t class_getProperty(Class cls, const char *name) {
  objc_property_t property = NULL;
  for (; name && cls && !property; cls = superclass_of(cls))
    property = property_find_in_lists(load_acquire(&cls->properties), name);
  return property;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned int *outCount) {
  return property_copy_lists(cls ? load_acquire(&cls->properties) : NULL, outCount);
}

static void add_property(Class cls, const char *name, const objc_property_attribute_t *attributes,
                         unsigned count) {
  store_release(
      &cls->properties,
      class_adopt_locked(cls, property_list_create(name, attributes, count, cls->properties)));
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned int count) {
  SCOPED_LOCK(&class_lock);
  if (!cls || !name || class_getProperty(cls, name))
    return NO;
  add_property(cls, name, attributes, count);
  return YES;
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned int count) {
  if (!cls || !name)
    return;
  SCOPED_LOCK(&class_lock);
  objc_property_t own = property_find_in_lists(cls->properties, name);
  if (!own) {
    add_property(cls, name, attributes, count);
    return;
  }
  char *text = allocate_zeroed(property_format_attributes(NULL, attributes, count) + 1, 1);
  property_format_attributes(text, attributes, count);
  // The former string stays, as a caller of property_getAttributes may still hold it.
  store_release(&own->attributes, class_adopt_locked(cls, text));
}
