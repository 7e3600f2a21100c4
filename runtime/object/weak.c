#include "object/weak.h"

#include "dispatch/lookup.h"
#include "object/count.h"
#include "object/monitor.h"

#include <objc/hooks.h>

id (*_objc_weak_load)(id);

FAST_PATH id masked(id object) {
  return is_pointer(object) && !is_plainly_immortal(object) ? (id)((uintptr_t)object | WEAK_MASK)
                                                            : object;
}

static id unmasked(id stored) {
  return is_tagged(stored) ? stored : (id)((uintptr_t)stored & ~WEAK_MASK);
}

static struct stripe *stripe_of_referent(id object) {
  return is_pointer(object) ? stripe_for(object) : NULL;
}

static void add_variable(struct side_record *record, id *location) {
  if (!record->weak_variable) {
    record->weak_variable = disguise(location);
    return;
  }
  struct side_overflow *overflow = side_overflow_locked(record);
  if (overflow->weak_count < COUNT_OF(overflow->weak_variables))
    overflow->weak_variables[overflow->weak_count++] = disguise(location);
  else
    map_put(&overflow->more_weak_variables, disguise(location), disguise(location));
}

static void remove_variable(struct side_record *record, id *location) {
  if (record->weak_variable == disguise(location)) {
    record->weak_variable = NULL;
    return;
  }
  struct side_overflow *overflow = record->overflow;
  if (!overflow)
    return;
  for (size_t i = overflow->weak_count; i-- > 0;) {
    if (overflow->weak_variables[i] == disguise(location)) {
      overflow->weak_variables[i] = overflow->weak_variables[--overflow->weak_count];
      return;
    }
  }
  map_remove(&overflow->more_weak_variables, disguise(location));
}

// Whoever destroys such an object has yet to take its stripe's lock, and clear its variables.
FAST_PATH bool is_alive_and_listed(uint64_t word) {
  return word & WORD_WEAKLY_REFERENCED && !word_is_dying(word);
}

// Returns false if the object is dying.
FAST_PATH bool list_variable_locked(id *location, id object) {
  ASSERT_LOCKED(&stripe_for(object)->lock);
  struct side_record *record = side_claim_locked(object);
  uint64_t *word = side_word_locked(object, record);
  // Only writing the word takes an atomic, or takes the object from its owner.
  if (!is_alive_and_listed(load_relaxed(word)) &&
      !word_change_unless_dying(word, 0, WORD_WEAKLY_REFERENCED)) {
    side_tidy_locked(record);
    return false;
  }
  add_variable(record, location);
  return true;
}

static void unlist_variable_locked(id *location, id object) {
  ASSERT_LOCKED(&stripe_for(object)->lock);
  struct side_record *record = side_find_locked(object);
  if (!record)
    return;
  remove_variable(record, location);
  if (!record->weak_variable)
    side_tidy_locked(record);
}

static void clear_variable(void *disguised_location, id object) {
  id *location = disguise(disguised_location);
  if (unmasked(load_relaxed(location)) == object)
    store_release(location, nil);
}

void weak_clear_locked(struct side_record *record) {
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  id object = disguise(record->disguised_address);
  if (record->weak_variable)
    clear_variable(record->weak_variable, object);
  record->weak_variable = NULL;
  struct side_overflow *overflow = record->overflow;
  if (!overflow)
    return;
  while (overflow->weak_count)
    clear_variable(overflow->weak_variables[--overflow->weak_count], object);
  if (!overflow->more_weak_variables.count)
    return;
  MAP_FOR_EACH(entry, &overflow->more_weak_variables) { clear_variable(entry->value, object); }
  map_clear(&overflow->more_weak_variables);
}

void weak_clear(id object) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  access_await_locked(object);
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
FAST_PATH bool try_store(id *location, id stored, id *object) {
  id old = unmasked(stored);
  SCOPED_STRIPE_PAIR(stripe_of_referent(old), stripe_of_referent(*object));
  if (load_relaxed(location) != stored)
    return false;
  if (is_pointer(old))
    unlist_variable_locked(location, old);
  if (is_pointer(*object) && !list_variable_locked(location, *object))
    *object = nil;
  if (is_pointer(old) || is_only_thread()) {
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

// Whether storing the object in a variable that holds `stored` would change nothing.
FAST_PATH bool is_stored_already(id stored, id object) {
  if (!is_pointer(object))
    return stored == object;
  return (uintptr_t)stored == ((uintptr_t)object | WEAK_MASK) && heap_contains(object) &&
         is_alive_and_listed(load_relaxed(&slot_of(object)->word));
}

static SLOW_PATH id store_under_locks(id *location, id object) {
  while (!try_store(location, load_acquire(location), &object)) {
  }
  return object;
}

id objc_storeWeak(id *location, id object) {
  object = vetted(object);
  return is_stored_already(load_acquire(location), object) ? object
                                                           : store_under_locks(location, object);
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
  id none = nil;
  id stored = load_acquire(location);
  while (stored && !try_store(location, stored, &none))
    stored = load_acquire(location);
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
// alive while it is asked, and the monitor keeps one of the second kind from being freed.
static SLOW_PATH enum load_result try_send_retain(id *location, id object) {
  SCOPED_ACCESS(object);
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

// The object has as many weak references afterwards, so it is neither counted nor asked.
void objc_moveWeak(id *to, id *from) {
  for (;;) {
    id stored = load_acquire(from), object = unmasked(stored);
    if (!is_pointer(object)) {
      *to = stored;
      objc_destroyWeak(from);
      return;
    }
    SCOPED_LOCK(&stripe_for(object)->lock);
    if (load_relaxed(from) != stored)
      continue;
    struct side_record *record = side_claim_locked(object);
    remove_variable(record, from);
    add_variable(record, to);
    *to = stored;
    store_release(from, nil);
    return;
  }
}
