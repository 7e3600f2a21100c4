// Linear probing. Removal shifts later entries back, so there are no tombstones to pile up.
// A map is whole whenever it calls the allocator, where a fork may leave it; see base/fork.c.
#include "base/map.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8 };

static size_t home_index(const struct map *map, const void *key) {
  uint64_t hash = map->keyed_by_text ? hash_text(key) : hash_address(key);
  // Mixing twice breaks up the runs that evenly spaced keys would form.
  hash = hash_address((const void *)(hash ^ hash >> 32));
  return hash >> 32 & (map->capacity - 1);
}

// Returns the key's entry, or the empty one where it belongs.
static struct map_entry *probe(const struct map *map, const void *key) {
  for (size_t index = home_index(map, key);; index = (index + 1) & (map->capacity - 1)) {
    struct map_entry *entry = &map->entries[index];
    if (!entry->key || (map->keyed_by_text ? is_same_text(entry->key, key) : entry->key == key))
      return entry;
  }
}

static bool has_room(const struct map *map, size_t additions) {
  return 3 * (map->count + additions) <= 2 * map->capacity;
}

void map_reserve(struct map *map, size_t additions) {
  if (has_room(map, additions))
    return;
  struct map old = *map, grown = old;
  while (!has_room(&grown, additions))
    grown.capacity = grown.capacity ? 2 * grown.capacity : FIRST_CAPACITY;
  grown.entries = allocate_zeroed(grown.capacity, sizeof(struct map_entry));
  *map = grown;
  MAP_FOR_EACH(entry, &old) {
    size_t index = home_index(map, entry->key);
    while (map->entries[index].key)
      index = (index + 1) & (map->capacity - 1);
    map->entries[index] = *entry;
  }
  free(old.entries);
}

void *map_get(const struct map *map, const void *key) {
  return map->count ? probe(map, key)->value : NULL;
}

struct map_entry *map_claim(struct map *map, const void *key) {
  map_reserve(map, 1);
  struct map_entry *entry = probe(map, key);
  if (!entry->key) {
    entry->key = key;
    map->count++;
  }
  return entry;
}

void *map_remove(struct map *map, const void *key) {
  struct map_entry *entry = map->count ? probe(map, key) : NULL;
  if (!entry || !entry->key)
    return NULL;
  void *value = entry->value;
  size_t mask = map->capacity - 1;
  size_t hole = (size_t)(entry - map->entries);
  for (size_t index = (hole + 1) & mask; map->entries[index].key; index = (index + 1) & mask) {
    size_t displacement = (index - home_index(map, map->entries[index].key)) & mask;
    if (displacement >= ((index - hole) & mask)) {
      map->entries[hole] = map->entries[index];
      hole = index;
    }
  }
  map->entries[hole] = (struct map_entry){0};
  map->count--;
  return value;
}

void map_clear(struct map *map) {
  struct map_entry *entries = map->entries;
  if (!entries)
    return;
  *map = (struct map){.keyed_by_text = map->keyed_by_text};
  free(entries);
}

struct map_entry *map_next(const struct map *map, struct map_entry *previous) {
  for (size_t index = previous ? (size_t)(previous - map->entries) + 1 : 0; index < map->capacity;
       index++)
    if (map->entries[index].key)
      return &map->entries[index];
  return NULL;
}
