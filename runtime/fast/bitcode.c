// The fast paths as the plugin inlines them, or gives each image a copy of them. This file is
// compiled to bitcode, not into the library. Where a name is a runtime function's, the body can
// replace a call to that function.
#include "fast/free.h"
#include "fast/thunks.h"

OUT_OF_LINE KEEPS_REGISTERS OFFERED(retain_any)(id object) {
  objc_retain(object);
  return NOTHING;
}

/// Saving the registers is left to a function of its own, so that nil does not pay for it.
OUT_OF_LINE KEEPS_REGISTERS OFFERED(retain_rest)(id object) {
  counting_end();
  if (!is_pointer(object))
    return NOTHING;
  __attribute__((musttail)) return OFFERED(retain_any)(object);
}

KEEPS_REGISTERS OFFERED(retain)(id object) {
  uint64_t word;
  if (likely(try_retain_owned(object, &word)))
    return NOTHING;
  __attribute__((musttail)) return OFFERED(retain_rest)(object);
}

KEEPS_REGISTERS OFFERED(retain_in_line)(id object) {
  uint64_t word;
  return likely(try_retain_owned(object, &word)) ? NOTHING : OFFERED(retain_rest)(object);
}

id OFFERED(objc_retain)(id object) { return retain_fast(object); }

OUT_OF_LINE void OFFERED(destroy)(id object, Class cls) { destroy_and_free(object, cls); }

OUT_OF_LINE void OFFERED(release_rest)(id object, uint64_t word) {
  release_rest(OFFERED(destroy), object, word);
}

OUT_OF_LINE void OFFERED(release)(id object) { release_or(OFFERED(release_rest), object); }

void OFFERED(release_in_line)(id object) { release_or(OFFERED(release_rest), object); }

/// For a release that stays a call, of something that is often nil.
void OFFERED(release_unless_nil)(id object) {
  if (object)
    OFFERED(release)(object);
}

OUT_OF_LINE KEEPS_REGISTERS OFFERED(create_rest)(Class cls) { return (uintptr_t)create_slow(cls); }

id OFFERED(create)(Class cls, size_t size) {
  id object = try_take_slot(size ?: load_acquire(&cls->isa->inline_slot_size));
  return likely(object) ? object : (id)OFFERED(create_rest)(cls);
}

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

id OFFERED(objc_opt_self)(id object) { return self_fast(object); }

// Foundation builds its own type tests and allocation from these.
BOOL OFFERED(class_isMetaClass)(Class cls) { return is_metaclass(cls); }
size_t OFFERED(class_getInstanceSize)(Class cls) { return instance_size_of(cls); }
Class OFFERED(class_getSuperclass)(Class cls) { return superclass_of(cls); }

id OFFERED(class_createInstance)(Class cls, size_t extra_bytes) {
  id object = likely(cls) ? try_create_plain(cls, extra_bytes) : nil;
  return likely(object) ? object : class_createInstance(cls, extra_bytes);
}

id OFFERED(object_dispose)(id object) {
  return dispose_or(OFFERED(destroy), object_dispose, object);
}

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

bool OFFERED(pointer_has_root_methods)(id object, unsigned methods) {
  return !class_customizes(isa_of(object), methods);
}

bool OFFERED(has_root_methods)(id object, unsigned methods) {
  RETURN_UNLESS_POINTER(object, false);
  return OFFERED(pointer_has_root_methods)(object, methods);
}

Class OFFERED(root_class)(id object) { return root_class_of(object); }

bool OFFERED(root_is_kind_of_class)(id object, Class cls) {
  return class_descends_from(isa_of(object), cls);
}

// Guards.

OUT_OF_LINE KEEPS_REGISTERS OFFERED(study)(struct site *site, Class cls) {
  site_study(site, cls);
  return NOTHING;
}

OUT_OF_LINE KEEPS_REGISTERS OFFERED(missed)(struct site *site, Class cls) {
  if (!is_study_due())
    return NOTHING;
  __attribute__((musttail)) return OFFERED(study)(site, cls);
}

FAST_PATH bool fail_guard(struct site *site, Class cls, bool is_in_line) {
  if (is_in_line)
    note_miss(site, cls);
  else
    OFFERED(missed)(site, cls);
  return false;
}

bool OFFERED(guard_pointer)(struct site *site, id receiver, bool counts_misses_in_line) {
  Class cls = isa_of(receiver);
  if (likely(site_accepts(site, cls)))
    return true;
  return fail_guard(site, cls, counts_misses_in_line);
}

bool OFFERED(guard)(struct site *site, id receiver, bool counts_misses_in_line) {
  RETURN_UNLESS_POINTER(receiver, false);
  return OFFERED(guard_pointer)(site, receiver, counts_misses_in_line);
}

// The guards of a send with several guesses note one miss between them, when the last has failed.
bool OFFERED(try_pointer)(struct site *site, id receiver) {
  return site_accepts(site, isa_of(receiver));
}

bool OFFERED(try)(struct site *site, id receiver) {
  RETURN_UNLESS_POINTER(receiver, false);
  return site_accepts(site, isa_of(receiver));
}

OUT_OF_LINE KEEPS_REGISTERS OFFERED(study_guesses)(struct site *const *sites, id receiver) {
  site_study_guesses(sites, isa_of(receiver));
  return NOTHING;
}

OUT_OF_LINE KEEPS_REGISTERS OFFERED(all_missed)(struct site *const *sites, id receiver) {
  if (!is_pointer(receiver) || !is_study_due())
    return NOTHING;
  __attribute__((musttail)) return OFFERED(study_guesses)(sites, receiver);
}

bool OFFERED(guard_without_receiver)(struct site *site, bool counts_misses_in_line) {
  if (likely(!load_acquire(&site->rejected)))
    return true;
  return fail_guard(site, Nil, counts_misses_in_line);
}

// Sends.

// These return the function to call, and store what it takes in place of _cmd: an entry and the
// request if the site accepts the receiver, or else the thunk and the site.
void *OFFERED(callee_for_pointer)(struct site *site, id receiver, void *thunk, void *request,
                                  void **command) {
  Class cls = isa_of(receiver);
  *command = site;
  if (unlikely(!site_accepts(site, cls)))
    return thunk;
  *command = request;
  return entry_for_class(site, cls);
}

void *OFFERED(callee)(struct site *site, id receiver, void *thunk, void *request, void **command) {
  *command = site;
  RETURN_UNLESS_POINTER(receiver, thunk);
  return OFFERED(callee_for_pointer)(site, receiver, thunk, request, command);
}

OUT_OF_LINE uintptr_t OFFERED(return_zero)(void) { return 0; }

// These return the function to call: the method if it is in its home slot, or else the messenger.
IMP OFFERED(probe_pointer)(id object, SEL selector, IMP messenger) {
  return method_in_home_slot(isa_of(object), selector, messenger);
}

IMP OFFERED(probe_any)(id object, SEL selector, IMP messenger) {
  return method_in_home_slot(isa_of(pointer_or_stand_in(object)), selector, messenger);
}

/// For a receiver that is hardly ever tagged.
IMP OFFERED(probe)(id object, SEL selector, IMP messenger, IMP for_nil) {
  RETURN_UNLESS_POINTER(object, object ? messenger : for_nil);
  return method_in_home_slot(isa_of(object), selector, messenger);
}

IMP OFFERED(objc_msg_lookup)(id object, SEL selector) {
  IMP imp = method_in_home_slot(isa_of(pointer_or_stand_in(object)), selector, NULL);
  return likely(imp) ? imp : objc_msg_lookup(object, selector);
}

OUT_OF_LINE IMP OFFERED(lookup_super_rest)(id receiver, Class start, SEL selector) {
  return objc_msg_lookup_super(&(struct objc_super){receiver, start}, selector);
}

IMP OFFERED(lookup_super)(id receiver, Class start, SEL selector) {
  IMP imp = likely(receiver) ? method_in_home_slot(start, selector, NULL) : NULL;
  return likely(imp) ? imp : OFFERED(lookup_super_rest)(receiver, start, selector);
}
