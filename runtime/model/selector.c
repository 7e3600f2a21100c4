#include "model/selector.h"

#include "base/fork.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/memory.h"

#include <string.h>

struct typed_selector {
  struct objc_selector selector;
  struct typed_selector *next;
};

enum { FIRST_CHUNK_NAMES = 512, MOST_CHUNKS = 32 };

_Static_assert(sizeof(struct selector_name) == 3 * SLOT_SIZE, "an odd number of cache slots");

_Alignas(SLOT_SIZE) struct selector_name watched_selectors[WATCHED_COUNT] = {
#define DEFINE_SELECTOR(name, name_text)                                                           \
  {.untyped = {&watched_selectors[WATCHED_##name], NULL},                                          \
   .text = (name_text),                                                                            \
   .watch_index = WATCHED_##name + 1},
    WATCHED_SELECTORS(DEFINE_SELECTOR)};

static struct lock selector_lock = LOCK_OF_RANK(RANK_SELECTORS);
static struct map names = TEXT_MAP;

// Each chunk is twice as large as the one before.
static struct selector_name *chunks[MOST_CHUNKS];
static size_t chunk_count, names_in_last_chunk;

static size_t chunk_capacity(size_t index) { return (size_t)FIRST_CHUNK_NAMES << index; }

static struct selector_name *new_name_locked(void) {
  if (!chunk_count || names_in_last_chunk == chunk_capacity(chunk_count - 1)) {
    chunks[chunk_count] =
        allocate_zeroed(chunk_capacity(chunk_count), sizeof(struct selector_name));
    store_release(&chunk_count, chunk_count + 1);
    names_in_last_chunk = 0;
  }
  return &chunks[chunk_count - 1][names_in_last_chunk++];
}

static bool is_among(const void *key, const struct selector_name *first, size_t count) {
  uintptr_t offset = (uintptr_t)key - (uintptr_t)first;
  return offset < count * sizeof *first && offset % sizeof *first == 0;
}

// It does not follow the pointer.
static bool selector_name_is_interned(const void *key) {
  for (size_t i = load_acquire(&chunk_count); i-- > 0;)
    if (is_among(key, chunks[i], chunk_capacity(i)))
      return true;
  return is_among(key, watched_selectors, WATCHED_COUNT);
}

// Text in an image is kept as it is: images are never unloaded.
enum text_lifetime { TEXT_IN_IMAGE, TEXT_BORROWED };

static const char *keep(const char *text, enum text_lifetime lifetime) {
  return lifetime == TEXT_IN_IMAGE ? text : copy_string(text);
}

static SEL intern_locked(const char *text, const char *types, enum text_lifetime lifetime) {
  ASSERT_LOCKED(&selector_lock);
  struct map_entry *entry = map_claim(&names, text);
  struct selector_name *name = entry->value;
  if (!name) {
    entry->value = name = new_name_locked();
    entry->key = name->text = keep(text, lifetime);
    name->untyped.key = name;
  }
  if (!types)
    return &name->untyped;
  struct typed_selector **link = &name->typed;
  for (; *link; link = &(*link)->next)
    if (!strcmp((*link)->selector.types, types))
      return &(*link)->selector;
  *link = allocate_zeroed(1, sizeof **link);
  (*link)->selector = (struct objc_selector){name, keep(types, lifetime)};
  return &(*link)->selector;
}

void selectors_init(void) {
  lock_across_fork(&selector_lock, 1, 0);
  for (size_t i = 0; i < WATCHED_COUNT; i++)
    map_put(&names, watched_selectors[i].text, &watched_selectors[i]);
}

void selectors_load(struct objc_selector *begin, struct objc_selector *end) {
  SCOPED_LOCK(&selector_lock);
  map_reserve(&names, (size_t)(end - begin));
  for (SEL record = begin; record < end; record++)
    if (record->key)
      record->key = intern_locked((const char *)record->key, record->types, TEXT_IN_IMAGE)->key;
}

SEL sel_registerTypedName_np(const char *name, const char *types) {
  if (!name)
    return NULL;
  SCOPED_LOCK(&selector_lock);
  return intern_locked(name, types, TEXT_BORROWED);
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

BOOL sel_isMapped(SEL selector) {
  return selector && (uintptr_t)selector % _Alignof(struct objc_selector) == 0 &&
         selector_name_is_interned(selector->key);
}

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
  for (const struct typed_selector *later = typed->next; later; later = later->next)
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
  for (struct typed_selector *each = name ? name->typed : NULL; each; each = each->next) {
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
