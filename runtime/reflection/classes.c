// Listing, duplicating and moving whole classes.
#include "base/memory.h"
#include "dispatch/initialize.h"
#include "fast/lookup.h"
#include "model/class_pair.h"
#include "model/layout.h"
#include "model/method.h"

#include <stdlib.h>

static void list_classes_locked(Class *buffer, size_t capacity) {
  ASSERT_LOCKED(&class_lock);
  size_t count = 0;
  FOR_EACH_CLASS_BELOW(cls, Nil) {
    if (count == capacity)
      return;
    if (class_has(cls, CLASS_NAMED))
      buffer[count++] = cls;
  }
  assert(count == named_class_count);
}

int objc_getClassList(Class *buffer, int capacity) {
  if (!buffer || capacity <= 0)
    return (int)load_relaxed(&named_class_count);
  SCOPED_LOCK(&class_lock);
  list_classes_locked(buffer, (size_t)capacity);
  return (int)named_class_count;
}

Class *objc_copyClassList(unsigned int *outCount) {
  SCOPED_LOCK(&class_lock);
  Class *classes = (Class *)allocate_list(named_class_count, outCount);
  list_classes_locked(classes, named_class_count);
  return classes;
}

static void copy_half(Class duplicate, Class original) {
  duplicate->version = original->version;
  FOR_EACH_METHOD(method, original->methods) {
    if (!class_find_own_method_locked(duplicate, method->selector))
      class_add_method_locked(duplicate, method->selector, method->imp, method->selector->types);
  }
}

static void copy_protocols_and_properties(Class duplicate, Class original) {
  unsigned count;
  Protocol **protocols = class_copyProtocolList(original, &count);
  for (unsigned i = 0; i < count; i++)
    class_addProtocol(duplicate, protocols[i]);
  free(protocols);
  objc_property_t *properties = class_copyPropertyList(original, &count);
  for (unsigned i = count; i-- > 0;) {
    unsigned attribute_count;
    objc_property_attribute_t *attributes =
        property_copyAttributeList(properties[i], &attribute_count);
    class_replaceProperty(duplicate, properties[i]->name, attributes, attribute_count);
    free(attributes);
  }
  free(properties);
}

Class objc_duplicateClass(Class original, const char *name, size_t extraBytes) {
  if (!original || class_is_meta(original))
    return Nil;
  Class duplicate = objc_allocateClassPair(class_getSuperclass(original), name, extraBytes);
  if (!duplicate)
    return Nil;
  copy_protocols_and_properties(duplicate, original);
  copy_protocols_and_properties(duplicate->isa, original->isa);
  SCOPED_LOCK(&class_lock);
  class_copy_ivars_locked(duplicate, original);
  copy_half(duplicate, original);
  copy_half(duplicate->isa, original->isa);
  class_pair_register_locked(duplicate);
  return duplicate;
}

Class class_setSuperclass(Class cls, Class superclass) {
  if (!cls || !superclass)
    return Nil;
  class_require_linked(cls);
  class_require_linked(superclass);
  if (class_is_meta(cls) && class_is_meta(superclass)) {
    Class former = cls->superclass;
    class_setSuperclass(class_of_pair(cls), class_of_pair(superclass));
    return former;
  }
  if (class_is_meta(cls) || class_is_meta(superclass) || class_descends_from(superclass, cls)) {
    report("class_setSuperclass: %s cannot be the superclass of %s: only one is a metaclass, or "
           "they would form a cycle",
           superclass->name, cls->name);
    return Nil;
  }
  if (class_has(cls, CLASS_INITIALIZING))
    class_initialize_once(superclass);
  SCOPED_LOCK(&class_lock);
  Class former = cls->superclass;
  class_move_locked(cls, superclass);
  class_resume_initialization_locked(cls);
  return former;
}
