#include "model/site.h"

#include "base/options.h"
#include "fast/lookup.h"
#include "model/class.h"
#include "model/method.h"
#include "model/overrides.h"
#include "model/selector.h"
#include "model/site_group.h"
#include "model/site_memory.h"

#include <string.h>

static struct site *listed_sites;
static bool may_allocate = true;

#define FOR_EACH_EXPECTATION(each, site)                                                           \
  for (struct expectation *each = expectations_of(site);                                           \
       each < expectations_of(site) + (site)->expectation_count; each++)

static struct site *site_of(struct expectation *expectation) {
  return (struct site *)(expectation - expectation->index) - 1;
}

/// The class whose methods an expectation is about, for a receiver whose isa is `cls`. Nil if there
/// is none.
static Class class_in_question(const struct expectation *expectation, Class cls) {
  if (expectation->subject) {
    Class subject = *expectation->subject;
    return expectation->is_for_instances || !subject ? subject : subject->isa;
  }
  if (!expectation->is_for_instances)
    return cls;
  // A root's metaclass is the isa of every metaclass as well.
  bool has_one_instance =
      class_is_meta(cls) && cls->instance_class->superclass && !class_has(cls, CLASS_LENT);
  return has_one_instance ? cls->instance_class : Nil;
}

/// A method's note, with its distances turned into addresses.
struct note {
  void *direct_entry, *query_entry;
  const int *ivar_offset;
  struct method_note facts;
};

static void *at_distance(uintptr_t base, ptrdiff_t distance) {
  return distance ? (void *)(base + distance) : NULL;
}

static struct note find_note(struct found_method found) {
  for (const struct method_list *list = found.method ? found.owner->methods : NULL; list;
       list = list->next) {
    const struct method_notes *notes = (const struct method_notes *)list;
    uintptr_t base = (uintptr_t)notes->notes;
    for (size_t i = 0; list->stride == 0 && i < notes->count; i++) {
      const struct method_note *note = &notes->notes[i];
      if (base + note->imp == (uintptr_t)found.method->imp)
        return (struct note){
            at_distance(base, note->direct_entry), at_distance(base, note->query_entry),
            note->accessor ? *(const int **)at_distance(base, note->ivar) : NULL, *note};
    }
  }
  return (struct note){0};
}

static struct note note_for(const struct expectation *expectation, Class cls) {
  return find_note(class_search_locked(cls, (SEL)expectation->selector));
}

// Inlined code that is atomic serves for a method that is not, and a caller that retains the result
// does not mind whether the getter autoreleases it.
static bool stands_in_for(uintptr_t inlined, uint32_t accessor) {
  uint32_t optional = ACCESSOR_ATOMIC | (inlined & ACCESSOR_SETS ? 0 : ACCESSOR_COUNTS);
  return (accessor | (inlined & optional)) == inlined;
}

/// The list ends in null, and may be null.
static bool has_destructors(Class cls, const IMP *expected) {
  const struct destructor *each = cls->destructors;
  for (; expected && *expected; expected++, each = each->next)
    if (!each || each->imp != *expected)
      return false;
  return !each;
}

static bool holds(const struct expectation *expectation, Class cls) {
  if (cls && expectation->kind == EXPECT_INSTANCE_SIZE)
    return class_has(cls, CLASS_LINKED) && (uintptr_t)cls->instance_size == expectation->value;
  if (!cls || !class_has(cls, CLASS_INITIALIZED) || OPTION_COVERS(trace_send, cls->name))
    return false;
  switch (expectation->kind) {
  case EXPECT_METHOD:
    return (uintptr_t)method_getImplementation(
               class_search_locked(cls, (SEL)expectation->selector).method) == expectation->value;
  case EXPECT_ACCESSOR: {
    struct note note = note_for(expectation, cls);
    return note.facts.accessor && stands_in_for(expectation->value, note.facts.accessor) &&
           (!*expectation->offset || *expectation->offset == *note.ivar_offset);
  }
  case EXPECT_DIRECT_ENTRY: {
    struct note note = note_for(expectation, cls);
    return note.direct_entry &&
           (note.facts.retains_results || !(expectation->value & REQUEST_RETAINED_RESULT));
  }
  case EXPECT_QUERY_ENTRY: {
    struct note note = note_for(expectation, cls);
    return note.query_entry && note.facts.query_signature == expectation->value;
  }
  case EXPECT_PLAIN_ALLOC:
    return may_allocate && cls->isa->inline_slot_size &&
           (!expectation->value || expectation->value == cls->isa->inline_slot_size);
  case EXPECT_PLAIN_DEALLOC:
    return class_has_plain_dealloc_locked(cls) && has_destructors(cls, (IMP *)expectation->value);
  case EXPECT_ROOT_INIT:
    return !class_customizes(cls, CUSTOM_INIT);
  case EXPECT_ROOT_NEW:
    return !class_customizes(cls, CUSTOM_NEW);
  default:
    return false;
  }
}

// The old table stays, for the senders that still hold it.
static bool make_room_for_entry(struct expectation *table, unsigned member) {
  if (member < table->entry_count)
    return true;
  unsigned count = 2U * table->entry_count > member ? 2U * table->entry_count : member + 1;
  void **entries = site_memory_take_locked(count * sizeof *entries);
  if (!entries)
    return false;
  if (table->entries)
    memcpy(entries, table->entries, table->entry_count * sizeof *entries);
  table->entry_count = (uint8_t)count;
  store_release(&table->entries, entries);
  return true;
}

/// Writes what the guarded code reads. Returns false if that cannot be done.
static bool publish(struct expectation *expectation, Class cls) {
  if (expectation->kind == EXPECT_ACCESSOR && !*expectation->offset)
    *expectation->offset = *note_for(expectation, cls).ivar_offset;
  if (expectation->kind != EXPECT_DIRECT_ENTRY && expectation->kind != EXPECT_QUERY_ENTRY)
    return holds(expectation,
                 cls); // Another of the site's may have taken the same offset variable.
  unsigned member = __builtin_ctzll(cls->site_code);
  if (!make_room_for_entry(expectation, member))
    return false;
  // A sender that passed the guard before the site was emptied may take either entry.
  struct note note = note_for(expectation, cls);
  store_release(&expectation->entries[member],
                expectation->kind == EXPECT_DIRECT_ENTRY ? note.direct_entry : note.query_entry);
  return true;
}

/// The selector whose changes may make the expectation untrue; null if nothing can.
static SEL watched_by(const struct expectation *expectation) {
  switch (expectation->kind) {
  case EXPECT_PLAIN_ALLOC:
    return SELECTOR(alloc);
  case EXPECT_PLAIN_DEALLOC:
    return SELECTOR(dealloc);
  case EXPECT_ROOT_INIT:
    return SELECTOR(init);
  case EXPECT_ROOT_NEW:
    return SELECTOR(new);
  default:
    return (SEL)expectation->selector;
  }
}

static void list_site(struct site *site) {
  if (!site->is_listed) {
    site->is_listed = true;
    site->next = listed_sites;
    listed_sites = site;
  }
  FOR_EACH_EXPECTATION(each, site) {
    if (each->is_listed || !watched_by(each))
      continue;
    struct selector_name *name = watched_by(each)->key;
    each->is_listed = true;
    each->next = name->expectations;
    name->expectations = each;
  }
}

static bool may_join(const struct site *site, Class cls) {
  return class_join_site_group_locked(cls) && site->rejected & cls->site_code &&
         (site->rejected == SITE_NO_CODE || !(site->rejected & cls->site_code & SITE_GROUP_MASK));
}

bool site_learn_locked(struct site *site, Class cls) {
  ASSERT_LOCKED(&class_lock);
  FOR_EACH_EXPECTATION(each, site) {
    if (!holds(each, class_in_question(each, cls)))
      return false;
  }
  if (cls && !may_join(site, cls))
    return false;
  FOR_EACH_EXPECTATION(each, site) {
    if (!publish(each, class_in_question(each, cls)))
      return false;
  }
  list_site(site);
  store_release(&site->rejected, cls ? site->rejected & ~cls->site_code : 0);
  return true;
}

void sites_allow_allocation_locked(bool is_allowed) {
  may_allocate = is_allowed;
  sites_reset_locked(SELECTOR(alloc));
}

void sites_reset_locked(SEL selector) {
  ASSERT_LOCKED(&class_lock);
  for (struct expectation *each = selector->key->expectations; each; each = each->next) {
    each->is_listed = false;
    store_relaxed(&site_of(each)->rejected, SITE_NO_CODE);
  }
  selector->key->expectations = NULL;
}

void sites_reset_all_locked(void) {
  ASSERT_LOCKED(&class_lock);
  for (struct site *site = listed_sites; site; site = site->next)
    store_relaxed(&site->rejected, SITE_NO_CODE);
}
