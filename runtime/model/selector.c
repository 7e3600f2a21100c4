#include "model/selector.h"

#include "base/fork.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/memory.h"
#include "model/selector_ranges.h"

#include <string.h>

struct typed_selector {
  struct objc_selector selector;
  uint32_t next;
};

enum { FIRST_CHUNK_ITEMS = 512, MOST_CHUNKS = 24 };

static_assert(sizeof(struct selector_name) == 3 * SLOT_SIZE, "an odd number of cache slots");

alignas(SLOT_SIZE) struct selector_name watched_selectors[WATCHED_COUNT] = {
#define DEFINE_SELECTOR(name, name_text)                                                           \
  {.untyped = {&watched_selectors[WATCHED_##name], NULL},                                          \
   .text = (name_text),                                                                            \
   .watch_index = WATCHED_##name + 1},
    WATCHED_SELECTORS(DEFINE_SELECTOR)};

static struct lock selector_lock = LOCK_OF_RANK(RANK_SELECTORS);
static struct map names = TEXT_MAP;

/// Items that never move, numbered from 1. Each chunk is twice as large as the one before.
struct arena {
  size_t stride;
  uint32_t count;
  char *chunks[MOST_CHUNKS];
};

static struct arena name_arena = {.stride = sizeof(struct selector_name)};
static struct arena typed_arena = {.stride = sizeof(struct typed_selector)};

static size_t chunk_of(uint32_t number) {
  return (size_t)(31 - __builtin_clz((number - 1) / FIRST_CHUNK_ITEMS + 1));
}

static size_t chunk_capacity(size_t chunk) { return (size_t)FIRST_CHUNK_ITEMS << chunk; }

static void *arena_item(const struct arena *arena, uint32_t number) {
  if (!number)
    return NULL;
  size_t chunk = chunk_of(number), in_earlier_chunks = chunk_capacity(chunk) - FIRST_CHUNK_ITEMS;
  return arena->chunks[chunk] + (number - 1 - in_earlier_chunks) * arena->stride;
}

static uint32_t arena_add_locked(struct arena *arena) {
  ASSERT_LOCKED(&selector_lock);
  size_t chunk = chunk_of(++arena->count);
  if (!arena->chunks[chunk]) {
    arena->chunks[chunk] = allocate_zeroed(chunk_capacity(chunk), arena->stride);
    selector_range_add_locked(arena->chunks[chunk], chunk_capacity(chunk), arena->stride);
  }
  return arena->count;
}

static struct typed_selector *typed_at(uint32_t number) { return arena_item(&typed_arena, number); }

// Text in an image is kept as it is: images are never unloaded.
enum text_lifetime { TEXT_IN_IMAGE, TEXT_BORROWED };

static const char *keep(const char *text, enum text_lifetime lifetime) {
  return lifetime == TEXT_IN_IMAGE ? text : copy_string(text);
}

static struct selector_name *intern_name_locked(const char *text, enum text_lifetime lifetime) {
  ASSERT_LOCKED(&selector_lock);
  struct map_entry *entry = map_claim(&names, text);
  struct selector_name *name = entry->value;
  if (!name) {
    entry->value = name = arena_item(&name_arena, arena_add_locked(&name_arena));
    entry->key = name->text = keep(text, lifetime);
    name->untyped.key = name;
  }
  return name;
}

static SEL intern_types_locked(struct selector_name *name, const char *types,
                               enum text_lifetime lifetime) {
  ASSERT_LOCKED(&selector_lock);
  uint32_t *link = &name->first_typed;
  for (struct typed_selector *each; (each = typed_at(*link)); link = &each->next)
    if (!strcmp(each->selector.types, types))
      return &each->selector;
  *link = arena_add_locked(&typed_arena);
  SEL added = &typed_at(*link)->selector;
  *added = (struct objc_selector){name, keep(types, lifetime)};
  return added;
}

SEL selector_propose_identity(SEL untyped) {
  SEL chosen = load_acquire(&untyped->key->identity);
  if (chosen || !__atomic_compare_exchange_n(&untyped->key->identity, &chosen, untyped, false,
                                             __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return chosen;
  return untyped;
}

void selectors_init(void) {
  lock_across_fork(&selector_lock, 1, 0);
  SCOPED_LOCK(&selector_lock);
  selector_range_add_locked(watched_selectors, WATCHED_COUNT, sizeof *watched_selectors);
  for (size_t i = 0; i < WATCHED_COUNT; i++)
    map_put(&names, watched_selectors[i].text, &watched_selectors[i]);
}

void selectors_load(struct objc_selector *begin, struct objc_selector *end) {
  SCOPED_LOCK(&selector_lock);
  // Another thread can come by a record as soon as it is an identity.
  selector_range_add_locked(begin, (size_t)(end - begin), sizeof *begin);
  map_reserve(&names, (size_t)(end - begin));
  for (SEL record = begin; record < end; record++) {
    if (!record->key)
      continue;
    record->key = intern_name_locked((const char *)record->key, TEXT_IN_IMAGE);
    if (record->types)
      intern_types_locked(record->key, record->types, TEXT_IN_IMAGE);
    else
      selector_propose_identity(record);
  }
}

SEL sel_registerTypedName_np(const char *name, const char *types) {
  if (!name)
    return NULL;
  SCOPED_LOCK(&selector_lock);
  struct selector_name *interned = intern_name_locked(name, TEXT_BORROWED);
  return types ? intern_types_locked(interned, types, TEXT_BORROWED) : selector_identity(interned);
}

SEL sel_registerName(const char *name) { return sel_registerTypedName_np(name, NULL); }
SEL sel_getUid(const char *name) { return sel_registerName(name); }

const char *sel_getName(SEL selector) {
  return selector ? selector_text(selector) : "<null selector>";
}

const char *sel_getType_np(SEL selector) { return selector ? selector->types : NULL; }

BOOL sel_isEqual(SEL first, SEL second) {
  return first == second || (first && second && first->key == second->key);
}

BOOL sel_isMapped(SEL selector) { return selector_name_at(selector) != NULL; }

// Outside brackets, digits are frame offsets, which compilers and libraries each count their own
// way.
static bool differ_only_in_offsets(const char *first, const char *second) {
  for (int depth = 0;; first++, second++) {
    if (depth == 0) {
      first += strspn(first, "0123456789");
      second += strspn(second, "0123456789");
    }
    if (*first != *second || !*first)
      return *first == *second;
    depth += (strchr("[{(", *first) != NULL) - (strchr("]})", *first) != NULL);
  }
}

static bool is_repeated_later(const struct typed_selector *typed) {
  for (const struct typed_selector *later = typed_at(typed->next); later;
       later = typed_at(later->next))
    if (differ_only_in_offsets(typed->selector.types, later->selector.types))
      return true;
  return false;
}

// Fills whichever array is not null. Foundation forwards a message by its types if there is one.
static unsigned copy_typed(const char *text, SEL *selectors, const char **types,
                           unsigned capacity) {
  SCOPED_LOCK(&selector_lock);
  struct selector_name *name = text ? map_get(&names, text) : NULL;
  unsigned count = 0;
  for (struct typed_selector *each = typed_at(name ? name->first_typed : 0); each;
       each = typed_at(each->next)) {
    if (is_repeated_later(each))
      continue;
    if (selectors && count < capacity)
      selectors[count] = &each->selector;
    if (types && count < capacity)
      types[count] = each->selector.types;
    count++;
  }
  return count;
}

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity) {
  return copy_typed(name, NULL, types, capacity);
}

unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity) {
  return copy_typed(name, selectors, NULL, capacity);
}
