// A hash map from addresses or C strings to pointers. Zero is an empty map of addresses.
//
// Invariant: keys and values are not null. Keys are borrowed, so a string must outlive its entry.
// Locking: the owner's.
#pragma once

#include "base/compiler.h"

struct map_entry {
  const void *key;
  void *value;
};

struct map {
  struct map_entry *entries;
  size_t count, capacity;
  bool keyed_by_text;
};

#define TEXT_MAP {.keyed_by_text = true}

/// Returns null if the key is absent.
void *map_get(const struct map *map, const void *key);

/// Finds the key's entry, or adds one with a null value for the caller to set. The pointer holds
/// until the map next changes.
struct map_entry *map_claim(struct map *map, const void *key);

/// Makes room for that many more entries at once.
void map_reserve(struct map *map, size_t additions);

static inline void map_put(struct map *map, const void *key, void *value) {
  map_claim(map, key)->value = value;
}

/// Returns the value that the key had, or null.
void *map_remove(struct map *map, const void *key);

/// Empties the map and frees its storage.
void map_clear(struct map *map);

/// Returns the first entry after `previous`, which is null at the start; null at the end.
struct map_entry *map_next(const struct map *map, struct map_entry *previous);

#define MAP_FOR_EACH(entry, map)                                                                   \
  for (struct map_entry *entry = map_next(map, NULL); entry; entry = map_next(map, entry))
