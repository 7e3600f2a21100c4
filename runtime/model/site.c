#include "model/site.h"

#include "fast/lookup.h"
#include "model/class.h"
#include "model/method.h"
#include "model/selector.h"

// A code is never reused, so a disposed class needs no forgetting. After the 184,756 groups are
// spent, new classes simply fail every guard.
enum { GROUP_BITS = 20, MEMBER_BITS = 64 - GROUP_BITS };
#define GROUP_MASK ((UINT64_C(1) << GROUP_BITS) - 1)
#define NOT_IN_A_GROUP (~UINT64_C(0))

static uint32_t next_group = (1 << GROUP_BITS / 2) - 1;

/// The selectors that have listed sites.
static struct map selectors_with_sites;

// The next larger number with as many bits set.
static uint32_t following_group(uint32_t code) {
  uint32_t carried = code + (code & -code);
  return carried | (code ^ carried) >> (__builtin_ctz(code) + 2);
}

// Classes that share a superclass below the root are the ones likely to meet at a site.
static Class head_of_family(Class cls) {
  Class head = class_of_pair(cls);
  while (head->superclass && head->superclass->superclass)
    head = head->superclass;
  return class_is_meta(cls) ? head->isa : head;
}

static bool join_group(Class cls) {
  if (cls->site_code != NOT_IN_A_GROUP)
    return true;
  struct class_extras *family = class_extras_locked(head_of_family(cls));
  if (!family->site_group || family->site_members == MEMBER_BITS) {
    if (next_group > GROUP_MASK)
      return false;
    family->site_group = next_group;
    family->site_members = 0;
    next_group = following_group(next_group);
  }
  uint64_t member = UINT64_C(1) << (GROUP_BITS + family->site_members++);
  store_relaxed(&cls->site_code, member | (~family->site_group & GROUP_MASK));
  return true;
}

static const struct method_note *find_note(struct found_method found) {
  for (const struct method_list *list = found.owner->methods; list; list = list->next) {
    const struct method_notes *notes = (const struct method_notes *)list;
    for (size_t i = 0; list->stride == 0 && i < notes->count; i++)
      if (notes->notes[i].imp == found.method->imp)
        return &notes->notes[i];
  }
  return NULL;
}

static bool note_serves(const struct method_note *note, enum site_kind wanted) {
  return note->kind == wanted ||
         (wanted == SITE_GET_RETAINED &&
          (note->kind == SITE_GET_POINTER || note->kind == SITE_GET_AUTORELEASED));
}

// What the case's `value` would have to be for it to stand in for the method; 0 if it cannot.
static uintptr_t required_value(enum site_kind kind, Class cls, struct found_method found) {
  if (kind == SITE_KNOWN_METHOD || kind == SITE_ANY_METHOD)
    return (uintptr_t)found.method->imp;
  if (kind == SITE_DEFAULT_INIT)
    return found.method->selector->key == SELECTOR(init)->key && !(cls->custom & CUSTOM_INIT);
  const struct method_note *note = find_note(found);
  if (!note || !note_serves(note, kind))
    return 0;
  return note->offset ? (uintptr_t)*note->offset : (uintptr_t)note->imp;
}

static bool try_accept(struct site_case *guard, Class cls, struct found_method found) {
  uintptr_t value = required_value(guard->kind, cls, found);
  if (!value || (guard->value && guard->value != value) || !join_group(cls))
    return false;
  uint64_t only_this_class = ~cls->site_code;
  bool is_empty = guard->rejected == NOT_IN_A_GROUP;
  if (!is_empty && (guard->rejected ^ only_this_class) & GROUP_MASK)
    return false;
  if (!guard->value)
    guard->value = value;
  store_release(&guard->rejected, guard->rejected & only_this_class);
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
    if (try_accept(&site->cases[i], cls, found)) {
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
      store_relaxed(&site->cases[i].rejected, NOT_IN_A_GROUP);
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
