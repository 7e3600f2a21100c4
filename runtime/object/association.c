#include "object/association.h"

#include "base/memory.h"
#include "dispatch/lookup.h"
#include "model/selector_ranges.h"
#include "object/count.h"
#include "object/monitor.h"

#include <stdlib.h>

enum { POLICY_RETAINS = 1, POLICY_COPIES = 2, POLICY_IS_ATOMIC = 0x300 };

// A map has no room for the null key, which programs may use.
static const void *map_key(const void *key) {
  static const char null_key;
  return key ? key : &null_key;
}

static struct association *find_locked(struct side_record *record, const void *key) {
  if (!record)
    return NULL;
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  if (record->association.value && record->association.key == key)
    return &record->association;
  return record->overflow ? map_get(&record->overflow->associations, map_key(key)) : NULL;
}

static struct association *add_locked(struct side_record *record, const void *key) {
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  if (!record->association.value)
    return &record->association;
  struct association *added = allocate_zeroed(1, sizeof *added);
  map_put(&side_overflow_locked(record)->associations, map_key(key), added);
  return added;
}

static struct association exchange(id object, struct association replacement) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  access_await_locked(object);
  struct side_record *record = side_claim_locked(object);
  struct association *place = find_locked(record, replacement.key);
  struct association old = place ? *place : (struct association){0};
  if (replacement.value) {
    *(place ? place : add_locked(record, replacement.key)) = replacement;
    return old;
  }
  if (place == &record->association)
    place->value = nil;
  else if (place)
    free(map_remove(&record->overflow->associations, map_key(replacement.key)));
  side_tidy_locked(record);
  return old;
}

static void release_value(const struct association *association) {
  if (association->policy & POLICY_RETAINS)
    release_fast(association->value);
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
  if (!object)
    return;
  if (policy & POLICY_COPIES)
    value = SEND(id, value, copy);
  else if (policy & POLICY_RETAINS)
    value = retain_fast(value);
  if (value && heap_contains(object))
    word_set_flags(&slot_of(object)->word, WORD_HAS_ASSOCIATIONS);
  struct association old =
      exchange(object, (struct association){selector_key_or_word(key), value, policy});
  release_value(&old);
}

// Reads the association, and retains its value if it is atomic and that can be done at once.
static struct association read_association(id object, const void *key, bool *is_retained) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  const struct association *found = find_locked(side_find_locked(object), key);
  if (!found)
    return (struct association){0};
  *is_retained = found->policy & POLICY_IS_ATOMIC && try_retain_under_lock(found->value);
  return *found;
}

static SLOW_PATH id retain_in_monitor(id object, const void *key) {
  SCOPED_ACCESS(object);
  bool is_retained = false;
  id value = read_association(object, key, &is_retained).value;
  return is_retained ? value : objc_retain(value);
}

FAST_PATH bool may_have_associations(id object) {
  return heap_contains(object) ? load_acquire(&slot_of(object)->word) & WORD_HAS_ASSOCIATIONS
                               : object != nil;
}

id objc_getAssociatedObject(id object, const void *key) {
  if (!may_have_associations(object))
    return nil;
  key = selector_key_or_word(key);
  bool is_retained = false;
  struct association found = read_association(object, key, &is_retained);
  if (!(found.policy & POLICY_IS_ATOMIC))
    return found.value;
  return objc_autoreleaseReturnValue(is_retained ? found.value : retain_in_monitor(object, key));
}

struct detached_associations associations_detach_locked(struct side_record *record) {
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  struct detached_associations detached = {.first = record->association};
  record->association.value = nil;
  if (record->overflow) {
    detached.others = record->overflow->associations;
    record->overflow->associations = (struct map){0};
  }
  return detached;
}

bool associations_release(struct detached_associations *detached) {
  bool had_any = detached->first.value || detached->others.count;
  release_value(&detached->first);
  if (unlikely(detached->others.entries)) {
    MAP_FOR_EACH(entry, &detached->others) {
      release_value(entry->value);
      free(entry->value);
    }
    map_clear(&detached->others);
  }
  return had_any;
}

static struct detached_associations detach_all(id object) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  access_await_locked(object);
  struct side_record *record = side_claim_locked(object);
  struct detached_associations detached = associations_detach_locked(record);
  side_tidy_locked(record);
  return detached;
}

void objc_removeAssociatedObjects(id object) {
  if (!may_have_associations(object))
    return;
  struct detached_associations detached = detach_all(object);
  associations_release(&detached);
}
