#include "model/site.h"

#include "base/memory.h"
#include "base/vector.h"
#include "fast/lookup.h"
#include "model/class.h"
#include "model/method.h"
#include "model/selector.h"
#include "model/site_group.h"

#include <string.h>

/// The selectors that have listed sites.
static struct map selectors_with_sites;

struct found_note {
  const struct method_note *note; ///< Null if there is none.
  uintptr_t base;
};

static struct found_note find_note(struct found_method found) {
  for (const struct method_list *list = found.owner->methods; list; list = list->next) {
    const struct method_notes *notes = (const struct method_notes *)list;
    for (size_t i = 0; list->stride == 0 && i < notes->count; i++)
      if ((uintptr_t)notes->notes + notes->notes[i].imp == (uintptr_t)found.method->imp)
        return (struct found_note){&notes->notes[i], (uintptr_t)notes->notes};
  }
  return (struct found_note){0};
}

static bool note_serves(const struct method_note *note, enum site_kind wanted) {
  return note->kind == wanted ||
         (wanted == SITE_GET_RETAINED &&
          (note->kind == SITE_GET_POINTER || note->kind == SITE_GET_AUTORELEASED));
}

// What the case's `value` would have to be for it to stand in for the method; 0 if it cannot.
static uintptr_t required_value(enum site_kind kind, Class cls, struct found_method found) {
  if (kind == SITE_KNOWN_METHOD)
    return (uintptr_t)found.method->imp;
  if (kind == SITE_DEFAULT_INIT)
    return found.method->selector->key == SELECTOR(init)->key && !(cls->custom & CUSTOM_INIT);
  struct found_note accessor = find_note(found);
  if (!accessor.note || !note_serves(accessor.note, kind))
    return 0;
  const int *offset = *(const int *const *)(accessor.base + accessor.note->ivar);
  return (uintptr_t)*offset;
}

static bool may_join(const struct site_case *guard, Class cls) {
  return class_join_site_group_locked(cls) &&
         (guard->rejected == SITE_NO_CODE || !(guard->rejected & cls->site_code & SITE_GROUP_MASK));
}

static bool try_set_value(struct site_case *guard, Class cls, struct found_method found) {
  uintptr_t value = required_value(guard->kind, cls, found);
  if (!value || (guard->value && guard->value != value) || !may_join(guard, cls))
    return false;
  if (!guard->value)
    guard->value = value;
  return true;
}

// The old table stays, for the senders that still hold it.
static void make_room_for_target(struct site_case *guard, Class cls) {
  static struct vector outgrown;
  uint32_t needed = __builtin_ctzll(cls->site_code) + 1;
  if (needed <= guard->target_count)
    return;
  uint32_t count = 2 * guard->target_count > needed ? 2 * guard->target_count : needed;
  struct site_target *table = allocate_zeroed(count, sizeof *table);
  if (guard->value) {
    memcpy(table, (void *)guard->value, guard->target_count * sizeof *table);
    vector_append(&outgrown, (void *)guard->value);
  }
  guard->target_count = count;
  store_release(&guard->value, (uintptr_t)table);
}

static bool try_set_target(struct site_case *guard, Class cls, struct found_method found,
                           SEL selector) {
  const struct method_note *note = find_note(found).note;
  uintptr_t requests = note ? note->requests : 0;
  if ((guard->kind == SITE_RETAINING_METHOD && !(requests & REQUEST_RETAINED_RESULT)) ||
      !may_join(guard, cls))
    return false;
  // A caller that asks for no retained result must not be given one.
  if (guard->kind != SITE_RETAINING_METHOD)
    requests &= ~REQUEST_RETAINED_RESULT;
  make_room_for_target(guard, cls);
  struct site_target *target = site_case_target(guard, cls);
  if (!target->imp)
    *target = (struct site_target){found.method->imp,
                                   requests ? (SEL)(REQUEST_BASE | requests) : selector};
  return target->imp == found.method->imp;
}

static bool try_accept(struct site_case *guard, Class cls, struct found_method found,
                       SEL selector) {
  bool has_targets = guard->kind == SITE_ANY_METHOD || guard->kind == SITE_RETAINING_METHOD;
  if (!(has_targets ? try_set_target(guard, cls, found, selector)
                    : try_set_value(guard, cls, found)))
    return false;
  store_release(&guard->rejected, guard->rejected & ~cls->site_code);
  return true;
}

static void list_site(struct site *site) {
  if (site->is_listed)
    return;
  struct selector_name *name = site->selector->key;
  map_put(&selectors_with_sites, name, name);
  site->is_listed = true;
  site->next = name->sites;
  name->sites = site;
}

bool site_learn_locked(struct site *site, Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct found_method found = class_find_method_locked(cls, site->selector);
  for (uint32_t i = 0; found.method && i < site->case_count; i++) {
    if (site_case_accepts(&site->cases[i], cls))
      return false;
    if (try_accept(&site->cases[i], cls, found, site->selector)) {
      list_site(site);
      return true;
    }
  }
  return false;
}

static void reset_sites_of(struct selector_name *name) {
  for (struct site *site = name->sites; site; site = site->next) {
    site->is_listed = false;
    for (uint32_t i = 0; i < site->case_count; i++)
      store_relaxed(&site->cases[i].rejected, SITE_NO_CODE);
  }
  name->sites = NULL;
}

void sites_reset_locked(SEL selector) {
  ASSERT_LOCKED(&class_lock);
  reset_sites_of(selector->key);
}

void sites_reset_all_locked(void) {
  ASSERT_LOCKED(&class_lock);
  MAP_FOR_EACH(entry, &selectors_with_sites) { reset_sites_of(entry->value); }
}
