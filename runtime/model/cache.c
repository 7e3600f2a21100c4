#include "model/cache.h"

#include "base/memory.h"
#include "base/options.h"
#include "model/class.h"
#include "model/method.h"
#include "model/selector.h"
#include "model/site_memory.h"

#include <stdlib.h>

enum { FEWEST_SLOTS = 4, SMALL_TABLE_SLOTS = 16, MOST_FIRST_SLOTS = 32, SPARE_SLOTS = 3 };

/// How sparse a table may become, to keep selectors that are often sent apart.
enum { MOST_SPARSE_SLOTS = 2048, MOST_SLOTS_PER_KEY = 32 };

/// Added to a slot's key, so that no lookup matches it and none stops at it.
enum { SUSPENDED = 4 };

static union {
  struct method_cache header;
  char with_one_slot[sizeof(struct method_cache) + SLOT_SIZE];
} empty_cache_storage;

struct method_cache *const empty_cache = &empty_cache_storage.header;

struct objc_class absent_class = {.info = CLASS_NONE,
                                  .custom = CUSTOM_EVERYTHING,
                                  .cache = &empty_cache_storage.header,
                                  .site_code = SITE_NO_CODE};

static struct method_cache **table_of(Class cls) {
  if (!OPTION_COVERS(trace_send, cls->name))
    return &cls->cache;
  struct class_extras *extras = class_extras_locked(cls);
  if (!extras->traced_cache)
    extras->traced_cache = empty_cache;
  return &extras->traced_cache;
}

bool cache_lookup_locked(Class cls, SEL selector, IMP *imp) {
  bool found;
  *imp = cache_probe(*table_of(cls), (uintptr_t)selector->key, &found)->imp;
  return found;
}

static size_t slot_count(const struct method_cache *cache) { return cache->mask / SLOT_SIZE + 1; }

// Small tables may fill further: their runs are short anyway, and most classes never leave them.
static size_t most_used(size_t slots) {
  return slots <= SMALL_TABLE_SLOTS ? slots - 1 - slots / SMALL_TABLE_SLOTS : slots / 2;
}

static uintptr_t key_in(const struct cache_slot *slot) {
  return slot->key & ~(uintptr_t)(SUSPENDED | 1);
}

static void suspend_slot(struct cache_slot *slot) {
  if (slot->key)
    store_relaxed(&slot->key, slot->key | SUSPENDED);
}

static void suspend_key(struct method_cache *cache, uintptr_t key) {
  bool found;
  suspend_slot(cache_probe(cache, key, &found));
}

// The key's own slot, suspended or not, or else the empty one where it belongs. A sender that has
// matched a key must never load a null IMP, so a slot that has had a method cannot say that there
// is none. Such a key has two slots, of which at most one is not suspended.
static struct cache_slot *slot_for(struct method_cache *cache, uintptr_t key, bool has_method) {
  struct cache_slot *slot, *without_method = NULL;
  for (uintptr_t offset = key; (slot = cache_slot_at(cache, offset))->key; offset += SLOT_SIZE) {
    if (key_in(slot) == key && !slot->imp)
      without_method = slot;
    else if (key_in(slot) == key && has_method)
      return slot;
  }
  return without_method ?: slot;
}

static void store(struct method_cache *cache, uintptr_t key, IMP imp) {
  bool found;
  struct cache_slot *slot = slot_for(cache, key, imp), *current = cache_probe(cache, key, &found);
  if (current != slot)
    suspend_slot(current);
  cache->used += !slot->key;
  store_release(&slot->imp, imp);
  store_release(&slot->key, imp ? key : key + 1);
}

static size_t table_size(size_t slots) { return sizeof(struct method_cache) + slots * SLOT_SIZE; }

// The old table is left as it is, for the readers that still hold it.
static struct method_cache *start_table(void *zeroed, size_t slots, struct method_cache *old) {
  struct method_cache *cache = zeroed;
  cache->mask = (slots - 1) * SLOT_SIZE;
  cache->outgrown = old;
  return cache;
}

static bool is_at_home(struct method_cache *cache, const struct cache_slot *slot) {
  return cache_slot_at(cache, key_in(slot)) == slot;
}

// Keys that were at home go first, so that the others cannot take their slots.
static void copy_outgrown_slots(struct method_cache *cache) {
  struct method_cache *old = cache->outgrown;
  for (int at_home = 1; at_home >= 0; at_home--)
    for (const struct cache_slot *slot = old->slots; slot < old->slots + slot_count(old); slot++)
      if (slot->key && !(slot->key & SUSPENDED) && is_at_home(old, slot) == at_home)
        store(cache, key_in(slot), slot->imp);
}

static size_t first_slot_count(Class cls) {
  size_t expected = class_count_methods_locked(cls) + SPARE_SLOTS, slots = FEWEST_SLOTS;
  while (slots < MOST_FIRST_SLOTS && most_used(slots) < expected)
    slots *= 2;
  return slots;
}

// Only a key in its home slot is found by the quickest probe, so a small table grows to give it
// one.
static size_t wanted_slot_count(const struct method_cache *cache, uintptr_t key) {
  size_t slots = slot_count(cache) * (cache->used >= most_used(slot_count(cache)) ? 2 : 1);
  for (size_t tried = slots; tried <= SMALL_TABLE_SLOTS; tried *= 2) {
    bool collides = false;
    for (const struct cache_slot *slot = cache->slots; slot < cache->slots + slot_count(cache);
         slot++)
      collides |=
          slot->key && key_in(slot) != key && !((slot->key ^ key) & (tried - 1) * SLOT_SIZE);
    if (!collides)
      return tried;
  }
  return slots;
}

static void insert(Class cls, uintptr_t key, IMP imp) {
  ASSERT_LOCKED(&class_lock);
  struct method_cache *old = *table_of(cls), *cache = old;
  bool found = slot_for(old, key, imp)->key;
  size_t slots = found                ? slot_count(old)
                 : old == empty_cache ? first_slot_count(cls)
                                      : wanted_slot_count(old, key);
  if (slots != slot_count(old)) {
    cache = start_table(allocate_zeroed(1, table_size(slots)), slots, old);
    copy_outgrown_slots(cache);
  }
  store(cache, key, imp);
  store_release(table_of(cls), cache);
}

void cache_insert_locked(Class cls, SEL selector, IMP imp) {
  insert(cls, (uintptr_t)selector->key, imp);
}

void cache_insert_record_locked(Class cls, SEL selector, struct method_record *record) {
  insert(cls, (uintptr_t)selector->key + RECORD_KEY_OFFSET, (IMP)record);
}

// A send may not call malloc, so the table comes from memory that is never freed, and in which a
// leak checker would not find the older tables.
void cache_bring_home_locked(Class cls, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  struct method_cache *old = cls->cache;
  size_t slots = 2 * slot_count(old);
  bool found;
  const struct cache_slot *slot = cache_probe(old, (uintptr_t)selector->key, &found);
  if (!found || !slot->imp || is_at_home(old, slot) || slots > MOST_SPARSE_SLOTS ||
      slots > old->used * MOST_SLOTS_PER_KEY || class_has(class_of_pair(cls), CLASS_DYNAMIC) ||
      under_memory_checker())
    return;
  void *memory = site_memory_take_locked(table_size(slots) + SLOT_SIZE);
  if (!memory)
    return;
  struct method_cache *cache =
      start_table((void *)align_up((uintptr_t)memory, SLOT_SIZE), slots, old);
  store(cache, slot->key, slot->imp);
  copy_outgrown_slots(cache);
  store_release(&cls->cache, cache);
}

static void refresh_key(Class cls, uintptr_t key) {
  struct method_cache *cache = *table_of(cls);
  if (!slot_for(cache, key, true)->key)
    return;
  struct found_method found =
      class_find_method_locked(cls, (SEL)(key & ~(uintptr_t)RECORD_KEY_OFFSET));
  if (found.method)
    store(cache, key,
          key & RECORD_KEY_OFFSET ? (IMP)method_record_locked(found) : found.method->imp);
  else
    suspend_key(cache, key);
}

void cache_suspend_locked(Class cls, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  suspend_key(*table_of(cls), (uintptr_t)selector->key);
  suspend_key(*table_of(cls), (uintptr_t)selector->key + RECORD_KEY_OFFSET);
}

void cache_refresh_locked(Class cls, SEL selector) {
  refresh_key(cls, (uintptr_t)selector->key);
  refresh_key(cls, (uintptr_t)selector->key + RECORD_KEY_OFFSET);
}

void cache_refresh_all_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct method_cache *cache = *table_of(cls);
  for (struct cache_slot *slot = cache->slots; slot < cache->slots + slot_count(cache); slot++)
    if (slot->key)
      refresh_key(cls, key_in(slot));
}

void cache_empty_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct method_cache *cache = *table_of(cls);
  for (struct cache_slot *slot = cache->slots; slot < cache->slots + slot_count(cache); slot++)
    suspend_slot(slot);
}

void cache_free_locked(Class cls) {
  for (struct method_cache *cache = *table_of(cls), *older; cache != empty_cache; cache = older) {
    older = cache->outgrown;
    free(cache);
  }
}
