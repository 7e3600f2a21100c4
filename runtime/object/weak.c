#include "object/weak.h"

#include "dispatch/lookup.h"
#include "object/count.h"
#include "object/monitor.h"

#include <objc/hooks.h>

id (*_objc_weak_load)(id);

static id masked(id object) {
  return is_pointer(object) && !is_plainly_immortal(object) ? (id)((uintptr_t)object | WEAK_MASK)
                                                            : object;
}

static id unmasked(id stored) {
  return is_tagged(stored) ? stored : (id)((uintptr_t)stored & ~WEAK_MASK);
}

static struct stripe *stripe_of_referent(id object) {
  return is_pointer(object) ? stripe_for(object) : NULL;
}

// Returns false if the object is dying.
static bool list_variable_locked(id *location, id object) {
  struct side_record *record = side_claim_locked(object);
  if (!word_change_unless_dying(side_word_locked(object, record), 0, WORD_WEAKLY_REFERENCED)) {
    side_tidy_locked(record);
    return false;
  }
  if (!record->weak_variable)
    record->weak_variable = disguise(location);
  else
    map_put(&side_overflow_locked(record)->weak_variables, disguise(location), disguise(location));
  return true;
}

static void unlist_variable_locked(id *location, id object) {
  struct side_record *record = side_find_locked(object);
  if (!record)
    return;
  if (record->weak_variable == disguise(location))
    record->weak_variable = NULL;
  else if (record->overflow)
    map_remove(&record->overflow->weak_variables, disguise(location));
  side_tidy_locked(record);
}

static void clear_variable(void *disguised_location, id object) {
  id *location = disguise(disguised_location);
  if (unmasked(load_relaxed(location)) == object)
    store_release(location, nil);
}

void weak_clear_locked(struct side_record *record) {
  id object = disguise(record->disguised_address);
  if (record->weak_variable)
    clear_variable(record->weak_variable, object);
  record->weak_variable = NULL;
  if (!record->overflow)
    return;
  MAP_FOR_EACH(entry, &record->overflow->weak_variables) { clear_variable(entry->value, object); }
  map_clear(&record->overflow->weak_variables);
}

void weak_clear(id object) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  guard_await_locked(object);
  struct side_record *record = side_find_locked(object);
  if (record) {
    weak_clear_locked(record);
    side_tidy_locked(record);
  }
}

static SLOW_PATH bool refuses_weak_references(id object) {
  return class_implements(isa_of(object), SELECTOR(allowsWeakReference)) &&
         !SEND(BOOL, object, allowsWeakReference);
}

// What a weak variable may be given in place of the object. It may run user code.
FAST_PATH id vetted(id object) {
  bool is_asked = is_pointer(object) && unlikely(class_has(isa_of(object), CLASS_VETS_WEAK_STORES));
  return is_asked && refuses_weak_references(object) ? nil : object;
}

// Returns false if the variable no longer holds `stored`.
static bool try_store(id *location, id stored, id *object) {
  id old = unmasked(stored);
  SCOPED_STRIPE_PAIR(stripe_of_referent(old), stripe_of_referent(*object));
  if (load_relaxed(location) != stored)
    return false;
  if (is_pointer(old))
    unlist_variable_locked(location, old);
  if (is_pointer(*object) && !list_variable_locked(location, *object))
    *object = nil;
  if (is_pointer(old)) {
    store_release(location, masked(*object));
    return true;
  }
  // No lock covers a variable that holds no pointer, so another store may have come first.
  if (__atomic_compare_exchange_n(location, &stored, masked(*object), false, __ATOMIC_RELEASE,
                                  __ATOMIC_RELAXED))
    return true;
  if (is_pointer(*object))
    unlist_variable_locked(location, *object);
  return false;
}

id objc_storeWeak(id *location, id object) {
  object = vetted(object);
  while (!try_store(location, load_acquire(location), &object)) {
  }
  return object;
}

id objc_initWeak(id *location, id object) {
  object = vetted(object);
  if (!is_pointer(object))
    return *location = object;
  SCOPED_LOCK(&stripe_for(object)->lock);
  if (!list_variable_locked(location, object))
    object = nil;
  *location = masked(object);
  return object;
}

void objc_destroyWeak(id *location) {
  if (load_acquire(location))
    objc_storeWeak(location, nil);
}

enum load_result { VARIABLE_CHANGED, OBJECT_IS_DYING, RETAINED, MUST_BE_SENT };

// Adds to the runtime's own count. With `unless_custom` it leaves a class's overrides to the
// caller.
static enum load_result try_count(id *location, id object, bool unless_custom) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  if (unmasked(load_relaxed(location)) != object)
    return VARIABLE_CHANGED;
  if (unless_custom && class_customizes(isa_of(object), CUSTOM_RETAIN | CUSTOM_RELEASE))
    return MUST_BE_SENT;
  if (is_plainly_immortal(object))
    return RETAINED;
  uint64_t *word =
      heap_contains(object) ? &slot_of(object)->word : &side_claim_locked(object)->word;
  return word_change_unless_dying(word, WORD_ONE, 0) ? RETAINED : OBJECT_IS_DYING;
}

static void release_pin(const id *pinned) { _objc_rootRelease(*pinned); }

// The class may count through the runtime or by itself. The pin keeps an object of the first kind
// alive while it is asked, and the guard keeps one of the second kind from being freed.
static SLOW_PATH enum load_result try_send_retain(id *location, id object) {
  SCOPED_GUARD(object);
  enum load_result result = try_count(location, object, false);
  if (result != RETAINED)
    return result;
  ON_SCOPE_EXIT(release_pin) const id pinned = object;
  if (_objc_weak_load && !_objc_weak_load(object))
    return OBJECT_IS_DYING;
  if (class_implements(isa_of(object), SELECTOR(retainWeakReference)))
    return SEND(BOOL, object, retainWeakReference) ? RETAINED : OBJECT_IS_DYING;
  objc_retain(object);
  return RETAINED;
}

static SLOW_PATH id load_shared(id *location) {
  for (;;) {
    id object = unmasked(load_acquire(location));
    if (!is_pointer(object))
      return object;
    enum load_result result = try_count(location, object, true);
    if (result == MUST_BE_SENT)
      result = try_send_retain(location, object);
    if (result != VARIABLE_CHANGED)
      return result == RETAINED ? object : nil;
  }
}

id objc_loadWeakRetained(id *location) {
  id object;
  return likely(try_load_weak(location, &object)) ? object : load_shared(location);
}

id objc_loadWeak(id *location) { return objc_autorelease(objc_loadWeakRetained(location)); }

void objc_copyWeak(id *to, id *from) {
  id object = objc_loadWeakRetained(from);
  objc_initWeak(to, object);
  release_fast(object);
}

void objc_moveWeak(id *to, id *from) {
  objc_copyWeak(to, from);
  objc_destroyWeak(from);
}
