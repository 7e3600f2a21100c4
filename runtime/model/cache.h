// Method cache: remembers, per class, which IMP a selector resolved to, or that there is none.
//
// Invariant: a slot never changes its selector, and its IMP is written before its key. There is
//   always an empty slot. Growing publishes a new table and keeps the old one, which readers may
//   still hold, until the class is disposed of.
// Locking: readers take none. Writers hold class_lock.
#pragma once

#include "fast/lookup.h"

extern HIDDEN struct method_cache *const empty_cache;

/// A null IMP records that the class has no such method.
void cache_insert_locked(Class cls, SEL selector, IMP imp);

/// Looks the selector up again if the cache has it.
void cache_refresh_locked(Class cls, SEL selector);
void cache_refresh_all_locked(Class cls);

void cache_free_locked(Class cls);
