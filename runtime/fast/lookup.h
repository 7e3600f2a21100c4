// Probing the method cache, and the type tests that need no send.
#pragma once

#include "fast/object.h"

FAST_PATH struct cache_slot *cache_slot_at(struct method_cache *cache, uintptr_t offset) {
  return (struct cache_slot *)((char *)cache->slots + (offset & cache->mask));
}

/// Returns the selector's slot, which has a null IMP if the class has no such method; or the empty
/// slot where it belongs.
FAST_PATH struct cache_slot *cache_probe(struct method_cache *cache, uintptr_t key, bool *found) {
  for (uintptr_t offset = key;; offset += SLOT_SIZE) {
    struct cache_slot *slot = cache_slot_at(cache, offset);
    uintptr_t seen = load_acquire(&slot->key);
    *found = (seen & ~(uintptr_t)1) == key;
    if (likely(*found) || !seen)
      return slot;
  }
}

FAST_PATH IMP method_in_home_slot(Class cls, SEL selector, IMP otherwise) {
  uintptr_t key = (uintptr_t)selector->key;
  const struct cache_slot *slot = cache_slot_at(load_acquire(&cls->cache), key);
  if (unlikely(load_acquire(&slot->key) != key))
    return otherwise;
  IMP imp = load_racy(&slot->imp);
  __builtin_assume(imp);
  return imp;
}

/// Whether the cache knows; if so, `*imp` is the method or null.
FAST_PATH bool cache_lookup(Class cls, SEL selector, IMP *imp) {
  bool found;
  struct cache_slot *slot =
      cache_probe(load_acquire(&cls->cache), (uintptr_t)selector->key, &found);
  *imp = load_acquire(&slot->imp);
  return found;
}

/// The receiver's method if it is in the cache, or else null.
FAST_PATH IMP cached_method(id receiver, SEL selector) {
  IMP imp;
  return likely(cache_lookup(isa_of(pointer_or_stand_in(receiver)), selector, &imp)) ? imp : NULL;
}

FAST_PATH bool class_descends_from(Class cls, Class ancestor) {
  for (; cls; cls = load_relaxed(&cls->superclass))
    if (cls == ancestor)
      return true;
  return false;
}

/// Whether the object is a pointer whose class leaves these methods as the root class has them.
FAST_PATH bool has_default(id object, unsigned methods) {
  return likely(is_pointer(object)) && likely(!class_customizes(isa_of(object), methods));
}

/// What the root class's -class answers.
FAST_PATH Class root_class_of(id object) {
  Class cls = isa_of(object);
  return class_is_meta(cls) ? (Class)object : cls;
}

FAST_PATH Class class_fast(id object) {
  return has_default(object, CUSTOM_CLASS) ? root_class_of(object) : class_slow(object);
}

FAST_PATH id self_fast(id object) {
  return has_default(object, CUSTOM_SELF) ? object : self_slow(object);
}

// The root class's type tests ask -class.
enum {
  CUSTOM_KIND_TEST = CUSTOM_IS_KIND_OF_CLASS | CUSTOM_CLASS,
  CUSTOM_RESPONDS_TEST = CUSTOM_RESPONDS_TO_SELECTOR | CUSTOM_CLASS,
};

FAST_PATH BOOL is_kind_of_class_fast(id object, Class cls) {
  return has_default(object, CUSTOM_KIND_TEST) ? class_descends_from(isa_of(object), cls)
                                               : is_kind_of_class_slow(object, cls);
}

FAST_PATH bool site_accepts(const struct site *site, Class cls) {
  return !(load_acquire(&site->rejected) & load_racy(&cls->site_code));
}
