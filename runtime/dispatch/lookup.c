#include "dispatch/lookup.h"

#include "base/options.h"
#include "base/report.h"
#include "dispatch/collision.h"
#include "dispatch/question.h"
#include "model/cache.h"

#include <string.h>

#define TRACING_SENDS_TO(cls) OPTION_COVERS(trace_send, (cls)->name)
#define TRACE_SEND(receiver, cls, selector)                                                        \
  TRACE_SCOPE(TRACING_SENDS_TO(cls), "%c[%s %s] to %p", sign_of(cls), (cls)->name,                 \
              selector_text(selector), (void *)(receiver))

static char sign_of(Class cls) { return class_is_meta(cls) ? '+' : '-'; }

static void trace_search_locked(Class cls, SEL selector, Class owner) {
  ASSERT_LOCKED(&class_lock);
  for (; cls != owner; cls = cls->superclass)
    TRACE_LINE(true, "not in %s%s", cls->name, class_is_meta(cls) ? " (metaclass)" : "");
  TRACE_LINE(owner, "found %c[%s %s]", sign_of(owner), owner->name, selector_text(selector));
}

static void remember_locked(Class cls, SEL selector, IMP imp) {
  ASSERT_LOCKED(&class_lock);
  // Caching earlier would let other threads overtake +initialize.
  if (class_has(cls, CLASS_INITIALIZED))
    cache_insert_locked(cls, selector, imp);
}

static IMP search_and_cache(Class cls, SEL selector, bool cache_absence) {
  SCOPED_LOCK(&class_lock);
  struct found_method found = class_find_method_locked(cls, selector);
  IMP imp = method_getImplementation(found.method);
  if (TRACING_SENDS_TO(cls) && trace_is_open())
    trace_search_locked(cls, selector, found.owner);
  if (imp || cache_absence)
    remember_locked(cls, selector, imp);
  return imp;
}

bool class_implements(Class cls, SEL selector) {
  IMP imp;
  if (cache_lookup(cls, selector, &imp))
    return imp;
  SCOPED_LOCK(&class_lock);
  imp = method_getImplementation(class_find_method_locked(cls, selector).method);
  remember_locked(cls, selector, imp);
  return imp;
}

static bool wants_resolution(Class cls, SEL resolver) {
  SCOPED_LOCK(&class_lock);
  Class owner = class_find_method_locked(class_of_pair(cls)->isa, resolver).owner;
  // A mere question should not run +initialize for the sake of the root class's empty resolver.
  return owner &&
         (class_of_pair(owner)->superclass || class_has(class_of_pair(cls), CLASS_INITIALIZING));
}

static bool trace_cache_lookup(Class cls, SEL selector, IMP *imp) {
  SCOPED_LOCK(&class_lock);
  bool hit = cache_lookup_locked(cls, selector, imp);
  TRACE_LINE(trace_is_open(), "cache %s", !hit ? "miss" : *imp ? "hit" : "hit: no such method");
  return hit;
}

IMP class_lookup_slow(Class cls, SEL selector) {
  class_require_linked(cls);
  IMP imp;
  if (TRACING_SENDS_TO(cls) && trace_cache_lookup(cls, selector, &imp))
    return imp;
  imp = search_and_cache(cls, selector, false);
  if (imp || question_is_open(cls, selector_text(selector)))
    return imp;
  SEL resolver =
      class_is_meta(cls) ? SELECTOR(resolveClassMethod) : SELECTOR(resolveInstanceMethod);
  if (wants_resolution(cls, resolver)) {
    SCOPED_QUESTION(cls, selector_text(selector));
    TRACE_SCOPE(TRACING_SENDS_TO(cls), "resolution: asking +%s", selector_text(resolver));
    ((BOOL(*)(Class, SEL, SEL))objc_msgSend)(class_of_pair(cls), resolver, selector);
  }
  return search_and_cache(cls, selector, true);
}

Class class_of_receiver(id receiver, SEL selector) {
  Class cls = class_of(receiver);
  if (!cls)
    fatal("%s was sent to %p, %s", sel_getName(selector), (void *)receiver,
          is_tagged(receiver) ? "a tagged pointer whose tag has no class" : "which has no class");
  if (class_has(cls, CLASS_ZOMBIE)) {
    if (under_address_sanitizer() && !options.zombies)
      __asan_report_error(__builtin_return_address(0), __builtin_frame_address(0), &cls, receiver,
                          false, sizeof(Class));
    fatal("-[%s %s]: message sent to the freed object %p", cls->name, sel_getName(selector),
          (void *)receiver);
  }
  return cls;
}

IMP send_missed(id *receiver, SEL *selector, Class start, bool returns_struct) {
  Class cls = start ? start : class_of_receiver(*receiver, *selector);
  TRACE_SEND(*receiver, cls, *selector);
  IMP imp = class_lookup_for_send(cls, *selector);
  return imp ? imp : forward(receiver, *selector, returns_struct);
}

// A nil receiver's result is zero in whichever registers the caller looks at, but only a caller
// that expects a long double may be left one on the x87 stack.
static IMP method_of_nil(const char *types) {
  bool is_long_double = types && types[strspn(types, "rnNoORV")] == _C_LNG_DBL;
  return is_long_double ? (IMP)objc_msgSend_fpret : return_zero;
}

// Null if the cache has no method.
FAST_PATH IMP method_away_from_home(Class cls, SEL selector) {
  IMP imp;
  collision_note(cls, selector);
  return cache_lookup(cls, selector, &imp) ? imp : NULL;
}

static SLOW_PATH IMP lookup_or_forwarder(id receiver, Class cls, SEL selector) {
  TRACE_SEND(receiver, cls, selector);
  IMP imp = class_lookup_for_send(cls, selector);
  return imp ? imp : _objc_msgForward;
}

static SLOW_PATH IMP lookup_any(id receiver, SEL selector) {
  if (!receiver)
    return method_of_nil(selector->types);
  return method_away_from_home(isa_of(pointer_or_stand_in(receiver)), selector)
             ?: lookup_or_forwarder(receiver, class_of_receiver(receiver, selector), selector);
}

IMP objc_msg_lookup(id receiver, SEL selector) {
  IMP imp = method_in_home_slot(isa_of(pointer_or_stand_in(receiver)), selector, NULL);
  return likely(imp) ? imp : lookup_any(receiver, selector);
}

IMP objc_msg_lookup2(id *receiver, SEL selector) {
  IMP imp = objc_msg_lookup(*receiver, selector);
  return imp == _objc_msgForward ? forward(receiver, selector, false) : imp;
}

static SLOW_PATH IMP lookup_any_super(const struct objc_super *target, SEL selector) {
  if (!target->receiver)
    return method_of_nil(
        method_getTypeEncoding(class_getInstanceMethod(target->super_class, selector)));
  return method_away_from_home(target->super_class, selector)
             ?: lookup_or_forwarder(target->receiver, target->super_class, selector);
}

IMP objc_msg_lookup_super(struct objc_super *target, SEL selector) {
  IMP imp =
      likely(target->receiver) ? method_in_home_slot(target->super_class, selector, NULL) : NULL;
  return likely(imp) ? imp : lookup_any_super(target, selector);
}

IMP profiled_method(id receiver, SEL selector, IMP for_nil) {
  return receiver ? cached_method(receiver, selector) : for_nil;
}
