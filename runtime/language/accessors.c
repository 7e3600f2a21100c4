// What synthesised accessors call.
//
// Locking: an atomic ivar changes under the lock of its address's stripe.
#include "dispatch/lookup.h"
#include "object/count.h"
#include "object/monitor.h"

#include <string.h>

static id *ivar_at(id self, ptrdiff_t offset) { return (id *)((char *)self + offset); }

static bool try_retain_locked_value(id *location, id *value) {
  SCOPED_LOCK(&stripe_for(location)->lock);
  return try_retain_under_lock(*value = load_relaxed(location));
}

static SLOW_PATH id retain_shared_value(id *location) {
  id value;
  if (try_retain_locked_value(location, &value))
    return value;
  SCOPED_ACCESS(location);
  return try_retain_locked_value(location, &value) ? value : objc_retain(value);
}

id load_atomic(id *location) {
  id value;
  return likely(try_load_owned(location, &value)) ? value : retain_shared_value(location);
}

EXPORTED id objc_getProperty(id self, SEL command, ptrdiff_t offset, BOOL is_atomic) {
  (void)command;
  id *location = ivar_at(self, offset);
  return is_atomic ? objc_autoreleaseReturnValue(load_atomic(location)) : *location;
}

static id exchange_atomically(id *location, id value) {
  SCOPED_LOCK(&stripe_for(location)->lock);
  access_await_locked(location);
  id old = load_relaxed(location);
  store_release(location, value);
  return old;
}

FAST_PATH void set_property(id self, ptrdiff_t offset, id value, bool is_atomic, bool copies) {
  id *location = ivar_at(self, offset), old;
  value = copies ? SEND(id, value, copy) : retain_fast(value);
  if (is_atomic) {
    old = exchange_atomically(location, value);
    // The old value's owner reads it with no lock, and may be retaining it right now.
    if (heap_contains(old))
      word_prepare_for_atomics(&slot_of(old)->word, load_relaxed(&slot_of(old)->word));
  } else {
    old = *location;
    *location = value;
  }
  release_fast(old);
}

EXPORTED void objc_setProperty(id self, SEL command, ptrdiff_t offset, id value, BOOL is_atomic,
                               BOOL copies) {
  (void)command;
  set_property(self, offset, value, is_atomic, copies);
}

#define DEFINE_SETTER(name, is_atomic, copies)                                                     \
  EXPORTED void name(id self, SEL command, id value, ptrdiff_t offset) {                           \
    (void)command;                                                                                 \
    set_property(self, offset, value, is_atomic, copies);                                          \
  }

DEFINE_SETTER(objc_setProperty_atomic, true, false)
DEFINE_SETTER(objc_setProperty_atomic_copy, true, true)
DEFINE_SETTER(objc_setProperty_nonatomic, false, false)
DEFINE_SETTER(objc_setProperty_nonatomic_copy, false, true)

EXPORTED void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL is_atomic,
                              BOOL has_strong) {
  (void)has_strong;
  SCOPED_STRIPE_PAIR(is_atomic ? stripe_for(to) : NULL, is_atomic ? stripe_for(from) : NULL);
  memmove(to, from, (size_t)size);
}

#define DEFINE_STRUCT_ACCESSOR(name, ivar)                                                         \
  EXPORTED void name(void *to, const void *from, ptrdiff_t size, BOOL is_atomic,                   \
                     BOOL has_strong) {                                                            \
    (void)has_strong;                                                                              \
    SCOPED_STRIPE_PAIR(is_atomic ? stripe_for(ivar) : NULL, NULL);                                 \
    memmove(to, from, (size_t)size);                                                               \
  }

DEFINE_STRUCT_ACCESSOR(objc_getPropertyStruct, from)
DEFINE_STRUCT_ACCESSOR(objc_setPropertyStruct, to)

EXPORTED void objc_getCppObjectAtomic(void *to, const void *from,
                                      void (*copy)(void *, const void *)) {
  SCOPED_ACCESS(from);
  copy(to, from);
}

EXPORTED void objc_setCppObjectAtomic(void *to, const void *from,
                                      void (*assign)(void *, const void *)) {
  SCOPED_ACCESS(to);
  assign(to, from);
}
