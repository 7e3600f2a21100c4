// The fast paths as the plugin inlines them. This file is compiled to bitcode, not into the
// library. Where a name is a runtime function's, the body can replace a call to that function.
#include "fast/alloc.h"
#include "fast/count.h"
#include "fast/lookup.h"

#define OFFERED(name) objcfast_inline_##name

id OFFERED(objc_retain)(id object) { return retain_fast(object); }
void OFFERED(objc_release)(id object) { release_fast(object); }

FAST_PATH id retain_afresh(id object, uint64_t word) {
  (void)word;
  counting_end();
  return objc_retain(object);
}

/// The unwinder does not restore the registers that retain_slow keeps, so a handler must not be
/// reached from a call to it.
id OFFERED(retain_that_may_throw)(id object) { return retain_or(retain_afresh, object); }

id OFFERED(objc_loadWeakRetained)(id *location) {
  id object;
  return likely(try_load_weak(location, &object)) ? object : objc_loadWeakRetained(location);
}

void OFFERED(objc_destroyWeak)(id *location) {
  if (load_acquire(location))
    objc_destroyWeak(location);
}

id OFFERED(load_atomic)(id *location) {
  id object;
  return likely(try_load_owned(location, &object)) ? object : load_atomic(location);
}

/// For a release that stays a call, of something that is often nil.
void OFFERED(release_unless_nil)(id object) {
  if (object)
    objc_release(object);
}

id OFFERED(objc_alloc)(Class cls) {
  id object = try_alloc(cls, false);
  return likely(object) ? object : objc_alloc(cls);
}

id OFFERED(objc_allocWithZone)(Class cls) {
  id object = try_alloc(cls, false);
  return likely(object) ? object : objc_allocWithZone(cls);
}

id OFFERED(objc_alloc_init)(Class cls) {
  id object = try_alloc(cls, false);
  return likely(object) ? init_fresh(object, cls) : objc_alloc_init(cls);
}

id OFFERED(objc_opt_new)(Class cls) {
  id object = try_alloc(cls, true);
  return likely(object) ? init_fresh(object, cls) : objc_opt_new(cls);
}

Class OFFERED(objc_opt_class)(id object) { return class_fast(object); }

Class OFFERED(class_of_named_class)(id cls) {
  return likely(!class_customizes(isa_of(cls), CUSTOM_CLASS)) ? (Class)cls : class_slow(cls);
}

id OFFERED(objc_opt_self)(id object) { return self_fast(object); }

// Foundation builds its own type tests and allocation from these.
BOOL OFFERED(class_isMetaClass)(Class cls) { return is_metaclass(cls); }
size_t OFFERED(class_getInstanceSize)(Class cls) { return instance_size_of(cls); }
Class OFFERED(class_getSuperclass)(Class cls) { return superclass_of(cls); }

Class OFFERED(object_getClass)(id object) {
  Class cls = isa_of(pointer_or_stand_in(object));
  return likely(cls && !class_has(cls, CLASS_PER_OBJECT | CLASS_NONE)) ? cls
                                                                       : object_getClass(object);
}

BOOL OFFERED(objc_opt_isKindOfClass)(id object, Class cls) {
  return is_kind_of_class_fast(object, cls);
}

BOOL OFFERED(objc_opt_respondsToSelector)(id object, SEL selector) {
  IMP imp;
  if (has_default(object, CUSTOM_RESPONDS_TEST) && likely(selector) &&
      likely(cache_lookup(isa_of(object), selector, &imp)))
    return imp != NULL;
  return objc_opt_respondsToSelector(object, selector);
}

// The pieces of a guard.
bool OFFERED(is_tagged)(id object) { return is_tagged(object); }
Class OFFERED(isa_of)(id object) { return isa_of(object); }
uintptr_t OFFERED(case_value)(const struct site_case *guard) { return guard->value; }

struct site_target *OFFERED(case_target)(const struct site_case *guard, Class cls) {
  return site_case_target(guard, cls);
}

bool OFFERED(case_accepts)(const struct site_case *guard, Class cls) {
  return site_case_accepts(guard, cls);
}

id OFFERED(pointer_or_stand_in)(id object) { return pointer_or_stand_in(object); }

/// The same for a receiver that is hardly ever tagged: its guards then fail.
id OFFERED(pointer_or_nil_stand_in)(id object) {
  return is_pointer(object) ? object : stand_in_for(nil);
}

FAST_PATH IMP method_in_home_slot(id pointer, SEL selector, IMP otherwise) {
  uintptr_t key = (uintptr_t)selector->key;
  const struct cache_slot *slot = cache_slot_at(load_acquire(&isa_of(pointer)->cache), key);
  return likely(load_acquire(&slot->key) == key) ? load_relaxed(&slot->imp) : otherwise;
}

/// The function to call for a send: the method if it is in its home slot, or else the messenger.
IMP OFFERED(probe)(id object, bool is_known_pointer, SEL selector, IMP messenger) {
  if (!is_known_pointer && unlikely(!is_pointer(object)))
    return messenger;
  return method_in_home_slot(object, selector, messenger);
}

IMP OFFERED(objc_msg_lookup)(id object, SEL selector) {
  IMP imp = method_in_home_slot(pointer_or_stand_in(object), selector, NULL);
  return likely(imp) ? imp : objc_msg_lookup(object, selector);
}
