// Reference counting for every kind of object: owned, shared, outside the heap, immortal, custom.
#pragma once

#include "base/report.h"
#include "dispatch/initialize.h"
#include "heap/heap.h"
#include "heap/word.h"

bool class_must_be_sent_slow(Class cls, unsigned methods);

/// Whether the object's class overrides any of these methods. It may run +initialize.
FAST_PATH bool must_be_sent(id object, unsigned methods) {
  Class cls = isa_of(object);
  return unlikely(class_customizes(cls, methods)) && class_must_be_sent_slow(cls, methods);
}

/// Whether the object is a class, a literal or the like, which counting leaves alone. It may say no
/// for one, which is then counted to no effect.
FAST_PATH bool is_plainly_immortal(id object) {
  uint32_t info = load_relaxed(&isa_of(object)->info);
  return !heap_contains(object) && info & (CLASS_META | CLASS_STATIC_INSTANCES) &&
         !(info & CLASS_ALLOCATED_OUTSIDE);
}

/// Retains an object if that takes no lock and no user code, and says whether it did.
FAST_PATH bool try_retain_under_lock(id object) {
  if (!is_pointer(object))
    return true;
  if (class_customizes(isa_of(object), CUSTOM_RETAIN))
    return false;
  if (!heap_contains(object))
    return is_plainly_immortal(object);
  word_retain(&slot_of(object)->word);
  return true;
}

void object_mark_deallocating(id object);

/// Gives one of the runtime's own classes -retain, -release and -autorelease.
void class_add_counting_methods(Class cls);
