// The side table: whatever the runtime must remember about an address and cannot keep in the
// object. It is passive: nothing here retains, releases or sends.
//
// Invariant: an empty record is removed. A heap object has weak references or associations only if
//   its word has the flag that says so.
// Invariant: records and overflows fill slots of the heap, where try_load_masked may take their
// first
//   eight bytes for a count word. So the byte that would be its owner is always zero.
// Locking: each stripe has a lock, which also guards the variables that hash to it.
#pragma once

#include "base/lock.h"
#include "base/map.h"
#include "base/memory.h"
#include "heap/heap.h"

struct association {
  const void *key;
  id value;
  uintptr_t policy;
};

/// What few records need.
struct side_overflow {
  uint8_t no_owner;
  uint32_t weak_count;
  struct map associations;        ///< Keys to allocated associations.
  void *weak_variables[5];        ///< Disguised. A few are searched sooner than a map is made.
  struct map more_weak_variables; ///< Disguised addresses, each to itself.
  Class per_object_class;
  struct census_entry *census_entry;
};

struct side_record {
  uint64_t word; ///< Of an object outside the heap. It has no owner.
  void *disguised_address;
  struct side_record *next;
  void *weak_variable;            ///< Disguised; more are in `overflow`.
  struct association association; ///< Present if it has a value; more are in `overflow`.
  struct side_overflow *overflow;
  void *monitor_holder;
  uint32_t monitor_depth;
  bool is_allocated;    ///< The runtime took the object from malloc,
  uint8_t padding_log2; ///< and if this is not 0, put it that far into the allocation.
};

struct stripe {
  alignas(64) struct lock lock;
  uint32_t monitor_count; ///< How many are held.
  struct waiter *queues;  ///< Of the threads that wait for them.
  size_t count, bucket_mask;
  struct side_record **buckets;
  struct side_record *first_buckets[2];
};

enum { STRIPE_BITS = 7 };

extern HIDDEN struct stripe stripes[1 << STRIPE_BITS];

void side_table_init(void);

/// An address shares its stripe with the next seven, which thus serve as extra keys for it.
FAST_PATH uint64_t side_hash(const void *address) {
  return hash_address((const void *)((uintptr_t)address >> 3));
}

FAST_PATH struct stripe *stripe_for(const void *address) {
  return &stripes[side_hash(address) >> (64 - STRIPE_BITS)];
}

FAST_PATH struct stripe *stripe_of_record(const struct side_record *record) {
  return stripe_for(disguise(record->disguised_address));
}

/// Takes the locks of two stripes, which may be the same or null, in the right order.
struct stripe_pair {
  struct stripe *first, *second;
};

FAST_PATH struct stripe_pair stripe_pair_lock(struct stripe *one, struct stripe *other) {
  struct stripe_pair pair = {one < other ? one : other, one < other ? other : one};
  if (one == other)
    pair.first = NULL;
  if (pair.first)
    lock_acquire(&pair.first->lock);
  if (pair.second)
    lock_acquire(&pair.second->lock);
  return pair;
}

FAST_PATH void stripe_pair_unlock(const struct stripe_pair *pair) {
  if (pair->second)
    lock_release(&pair->second->lock);
  if (pair->first)
    lock_release(&pair->first->lock);
}

#define SCOPED_STRIPE_PAIR(one, other)                                                             \
  ON_SCOPE_EXIT(stripe_pair_unlock)                                                                \
  const struct stripe_pair PASTE(pair_, __LINE__) = stripe_pair_lock(one, other)

FAST_PATH struct side_record **side_bucket(const struct stripe *stripe, const void *address) {
  return &stripe->buckets[side_hash(address) >> 24 & stripe->bucket_mask];
}

FAST_PATH struct side_record *side_find_locked(const void *address) {
  ASSERT_LOCKED(&stripe_for(address)->lock);
  struct side_record *record = *side_bucket(stripe_for(address), address);
  while (record && record->disguised_address != disguise(address))
    record = record->next;
  return record;
}

/// Finds the record or adds one. Returns null if there is no memory for it.
struct side_record *side_try_claim_locked(const void *address);

FAST_PATH struct side_record *side_claim_locked(const void *address) {
  ASSERT_LOCKED(&stripe_for(address)->lock);
  struct side_record *record = side_try_claim_locked(address);
  if (unlikely(!record))
    abort_out_of_memory();
  return record;
}

struct side_overflow *side_overflow_locked(struct side_record *record);

/// Removes the record if it no longer says anything.
void side_tidy_locked(struct side_record *record);

/// The object's count word, wherever it is.
FAST_PATH uint64_t *side_word_locked(id object, struct side_record *record) {
  ASSERT_LOCKED(&stripe_for(object)->lock);
  return heap_contains(object) ? &slot_of(object)->word : &record->word;
}
