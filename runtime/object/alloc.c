// What [[Cls alloc] init] does, under the names that Apple's runtime gives to each step.
//
// Once a class is known to need nothing special, try_alloc does the same three things (size,
// zeroed memory, isa) from one cached number, and the entry points try that first. Debug builds and
// OBJC_TRACE_ALLOC leave that number unset, so every allocation takes the steps below.
#include "base/options.h"
#include "base/report.h"
#include "dispatch/lookup.h"
#include "model/class.h"
#include "model/layout.h"
#include "model/site.h"
#include "object/lifecycle.h"
#include "object/storage.h"

#include <stdint.h>

#define TRACING(cls) OPTION_COVERS(trace_alloc, name_of(cls))
#define TRACE_STEP(cls, ...) TRACE_SCOPE(TRACING(cls), __VA_ARGS__)
#define TRACE_CALL(cls) TRACE_STEP(cls, "%s(%s)", __func__, name_of(cls))

// An instance may pose as a class, so the name comes from the isa.
static const char *name_of(Class cls) { return object_getClassName((id)cls); }

static id default_bad_alloc_handler(Class cls) {
  fatal("out of memory for an instance of %s", cls->name);
}

static id (*bad_alloc_handler)(Class) = default_bad_alloc_handler;

void _objc_setBadAllocHandler(id (*handler)(Class)) {
  SCOPED_LOCK(&class_lock);
  store_release(&bad_alloc_handler, handler ? handler : default_bad_alloc_handler);
  sites_allow_allocation_locked(!handler);
}

id create_slow(Class cls) {
  return storage_allocate(cls, class_slot_size(cls, 0)) ?: default_bad_alloc_handler(cls);
}

FAST_PATH bool hasCustomAWZ(Class cls) { return !has_default((id)cls, CUSTOM_AWZ); }

FAST_PATH size_t fastInstanceSize(Class cls) { return load_relaxed(&cls->isa->fast_instance_size); }

/// The size of the slot, count word included. 0 if no allocation could be that large.
FAST_PATH size_t instanceSize(Class cls, size_t extraBytes) {
  size_t size = extraBytes ? 0 : fastInstanceSize(cls);
  bool is_cached = size;
  if (!is_cached) {
    class_require_linked(cls);
    if (unlikely(extraBytes > PTRDIFF_MAX / 2)) {
      report("an instance of %s with %zu extra bytes is too large", cls->name, extraBytes);
      return 0;
    }
    size = class_slot_size(cls, extraBytes);
  }
  TRACE_LINE(TRACING(cls),
             "instanceSize: %s = align%zu(8 count word + %zu ivars + %zu extra) = %zu",
             is_cached ? "fastInstanceSize" : "alignedInstanceSize", instance_alignment(cls),
             alignedInstanceSize(cls), extraBytes, size);
  return size;
}

enum on_failure { RETURN_NIL, CALL_BAD_ALLOC_HANDLER };

FAST_PATH id _class_createInstanceFromZone(Class cls, size_t extraBytes, enum on_failure failure) {
  TRACE_CALL(cls);
  if (unlikely(!class_may_have_instances(cls)))
    return nil;
  size_t size = instanceSize(cls, extraBytes);
  id object = likely(size) ? storage_allocate(cls, size) : nil;
  if (unlikely(!object))
    return failure == RETURN_NIL ? nil : load_acquire(&bad_alloc_handler)(cls);
  TRACE_LINE(TRACING(cls), "zeroed memory at %p, from %s", (void *)object,
             heap_contains(object) ? "the object heap" : "calloc");
  initInstanceIsa(object, cls);
  TRACE_LINE(TRACING(cls), "initInstanceIsa: isa = %s, count = 1", cls->name);
  if (likely(!class_has(cls, CLASS_HAS_CONSTRUCTORS)))
    return object;
  TRACE_STEP(cls, "C++ constructors");
  return object_construct(object, FREE_ON_FAILURE);
}

id _objc_rootAllocWithZone(Class cls, void *zone) {
  (void)zone;
  TRACE_CALL(cls);
  return _class_createInstanceFromZone(cls, 0, CALL_BAD_ALLOC_HANDLER);
}

static const char *why_custom(Class cls) {
  Class metaclass = class_of((id)cls);
  if (!metaclass || !class_is_meta(metaclass))
    return "the receiver is not a class";
  if (!class_has(metaclass, CLASS_INITIALIZED))
    return "the class is not initialized yet";
  if (metaclass->overridden & CUSTOM_ALLOC_WITH_ZONE)
    return "+allocWithZone: is overridden";
  return metaclass->overridden & CUSTOM_ALLOC ? "+alloc is overridden" : "its sends are traced";
}

FAST_PATH id callAlloc(Class cls, bool checkNil, bool allocWithZone) {
  if (checkNil && unlikely(!cls))
    return nil;
  bool is_custom = hasCustomAWZ(cls);
  TRACE_STEP(cls, "callAlloc(checkNil=%s, allocWithZone=%s): hasCustomAWZ is %s%s",
             checkNil ? "true" : "false", allocWithZone ? "true" : "false",
             is_custom ? "true, because " : "false", is_custom ? why_custom(cls) : "");
  if (likely(!is_custom))
    return _objc_rootAllocWithZone(cls, NULL);
  TRACE_STEP(cls, "objc_msgSend(%s, %s)", name_of(cls), allocWithZone ? "allocWithZone:" : "alloc");
  return allocWithZone ? SEND_WITH(id, cls, allocWithZone, NULL) : SEND(id, cls, alloc);
}

static id callInit(id object) {
  if (!object)
    return nil;
  bool is_default = has_default(object, CUSTOM_INIT);
  TRACE_STEP((Class)object, "%s",
             is_default ? "-init is the root class's, which returns self: not sent"
                        : "objc_msgSend(init)");
  return is_default ? object : SEND(id, object, init);
}

enum entry_point { ALLOC, ALLOC_WITH_ZONE, ROOT_ALLOC, ALLOC_INIT, NEW };

static SLOW_PATH id enter_callAlloc(Class cls, enum entry_point entry, const char *entry_name) {
  TRACE_STEP(cls, "%s(%s)", entry_name, name_of(cls));
  // A class that is not initialised counts as overriding +new too, and the root class's +new then
  // allocates by sending +alloc.
  if (entry == NEW && cls && !has_default((id)cls, CUSTOM_NEW)) {
    TRACE_STEP(cls, "objc_msgSend(%s, new)", name_of(cls));
    return SEND(id, cls, new);
  }
  id object = callAlloc(cls, entry != ROOT_ALLOC, entry == ALLOC_WITH_ZONE || entry == ROOT_ALLOC);
  return entry == ALLOC_INIT || entry == NEW ? callInit(object) : object;
}

// The first allocation takes every step, which a backtrace from +initialize then shows.
FAST_PATH bool may_skip_steps([[maybe_unused]] Class cls) {
#ifdef __OPTIMIZE__
  return likely(!options.trace_alloc && class_has(isa_of((id)cls), CLASS_INITIALIZED));
#else
  return false;
#endif
}

// What the steps come to for a class with its own +alloc or +allocWithZone:, as most of
// Foundation's have.
FAST_PATH id send_alloc(Class cls, enum entry_point entry) {
  if (entry == ALLOC_WITH_ZONE || entry == ROOT_ALLOC)
    return SEND_WITH(id, cls, allocWithZone, NULL);
  if (entry == NEW && class_customizes(isa_of((id)cls), CUSTOM_NEW))
    return SEND(id, cls, new);
  id object = SEND(id, cls, alloc);
  return entry == ALLOC || has_default(object, CUSTOM_INIT) ? object : SEND(id, object, init);
}

FAST_PATH id enter(Class cls, enum entry_point entry, const char *entry_name) {
  id object = try_alloc(cls, entry == NEW);
  if (unlikely(!object) && is_pointer((id)cls) && hasCustomAWZ(cls) && may_skip_steps(cls))
    return send_alloc(cls, entry);
  // A root class, which try_alloc cannot tell from a metaclass.
  if (unlikely(!object) && has_default((id)cls, CUSTOM_AWZ | (entry == NEW ? CUSTOM_NEW : 0)))
    object = try_create_plain(cls, 0);
  if (unlikely(!object))
    return enter_callAlloc(cls, entry, entry_name);
  return entry == ALLOC_INIT || entry == NEW ? init_fresh(object, cls) : object;
}

id init_slow(id object) { return SEND(id, object, init); }

id objc_alloc(Class cls) { return enter(cls, ALLOC, __func__); }
id objc_allocWithZone(Class cls) { return enter(cls, ALLOC_WITH_ZONE, __func__); }
id objc_alloc_init(Class cls) { return enter(cls, ALLOC_INIT, __func__); }
id objc_opt_new(Class cls) { return enter(cls, NEW, __func__); }
id _objc_rootAlloc(Class cls) { return enter(cls, ROOT_ALLOC, __func__); }
id _objc_rootInit(id object) { return object; }

static SLOW_PATH id create_any(Class cls, size_t extraBytes) {
  return _class_createInstanceFromZone(cls, extraBytes, RETURN_NIL);
}

id class_createInstance(Class cls, size_t extraBytes) {
  if (unlikely(!cls))
    return nil;
  id object = try_create_plain(cls, extraBytes);
  return likely(object) ? object : create_any(cls, extraBytes);
}

id class_createInstanceFromZone(Class cls, size_t extraBytes, void *zone) {
  (void)zone;
  return class_createInstance(cls, extraBytes);
}
