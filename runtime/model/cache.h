// Method cache: remembers, per class, which IMP a selector resolved to, or that there is none.
//
// Invariant: a slot never changes its selector, and its IMP is written before its key. There is
//   always an empty slot.
// Invariant: a table is replaced only by one at least twice its size. Nothing shows when its last
//   reader has left, so it is kept until the class is disposed of, but all of a class's outgrown
//   tables together have fewer slots than its current one. Whatever else changes, changes in place.
// Invariant: a class whose sends are traced keeps its table in its extras. The one that the
//   messengers see stays empty, so that every send reaches C.
// Invariant: a sender misses a suspended slot, and then waits for class_lock.
// Locking: readers take none. Writers hold class_lock.
#pragma once

#include "fast/lookup.h"

extern HIDDEN struct method_cache *const empty_cache;

/// cache_lookup in the table that is really filled.
bool cache_lookup_locked(Class cls, SEL selector, IMP *imp);

/// A null IMP records that the class has no such method.
void cache_insert_locked(Class cls, SEL selector, IMP imp);

// The API's lookups want the method itself. Its record is cached under a key that no send matches.
enum { RECORD_KEY_OFFSET = 2 };

struct method_record;
void cache_insert_record_locked(Class cls, SEL selector, struct method_record *record);

/// Returns null if the cache does not know.
FAST_PATH struct method_record *cache_lookup_record(Class cls, SEL selector) {
  bool found;
  struct cache_slot *slot =
      cache_probe(load_acquire(&cls->cache), (uintptr_t)selector->key + RECORD_KEY_OFFSET, &found);
  return found ? (struct method_record *)load_acquire(&slot->imp) : NULL;
}

/// Doubles the table to give the selector its home slot, if it has another and the table is not too
/// sparse already. It calls no malloc.
void cache_bring_home_locked(Class cls, SEL selector);

/// Makes lookups of the selector miss until it is refreshed or inserted again.
void cache_suspend_locked(Class cls, SEL selector);

/// Looks the selector up again if the cache has it.
void cache_refresh_locked(Class cls, SEL selector);
void cache_refresh_all_locked(Class cls);

/// Forgets everything, for when a new resolver may supply methods that were missing.
void cache_empty_locked(Class cls);

void cache_free_locked(Class cls);
