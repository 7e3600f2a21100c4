#include "object/side_table.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/memory.h"

#include <stdlib.h>

enum { RECORD_SLOT_SIZE = 80 };

_Static_assert(sizeof(struct side_record) <= RECORD_SLOT_SIZE, "a record fills a whole slot");

struct stripe stripes[1 << STRIPE_BITS];

void side_table_init(void) {
  for (struct stripe *stripe = stripes; stripe < stripes + COUNT_OF(stripes); stripe++)
    *stripe = (struct stripe){.lock = LOCK_OF_RANK(RANK_SIDE_TABLE),
                              .bucket_mask = COUNT_OF(stripe->first_buckets) - 1,
                              .buckets = stripe->first_buckets};
  lock_across_fork(&stripes[0].lock, COUNT_OF(stripes), sizeof stripes[0]);
}

struct stripe_pair stripe_pair_lock(struct stripe *one, struct stripe *other) {
  struct stripe_pair pair = {one < other ? one : other, one < other ? other : one};
  if (one == other)
    pair.first = NULL;
  if (pair.first)
    lock_acquire(&pair.first->lock);
  if (pair.second)
    lock_acquire(&pair.second->lock);
  return pair;
}

void stripe_pair_unlock(const struct stripe_pair *pair) {
  if (pair->second)
    lock_release(&pair->second->lock);
  if (pair->first)
    lock_release(&pair->first->lock);
}

static void link_record(struct stripe *stripe, struct side_record *record) {
  struct side_record **bucket = side_bucket(stripe, disguise(record->disguised_address));
  record->next = *bucket;
  *bucket = record;
}

// Without memory the old buckets stay: they are only slower.
static SLOW_PATH void resize(struct stripe *stripe, size_t bucket_count) {
  KEEP_ERRNO;
  struct side_record **buckets = calloc(bucket_count, sizeof(struct side_record *));
  if (!buckets)
    return;
  struct side_record **old = stripe->buckets;
  size_t old_count = stripe->bucket_mask + 1;
  stripe->buckets = buckets;
  stripe->bucket_mask = bucket_count - 1;
  for (size_t i = 0; i < old_count; i++) {
    for (struct side_record *record = old[i], *next; record; record = next) {
      next = record->next;
      link_record(stripe, record);
    }
  }
  if (old != stripe->first_buckets)
    free(old);
}

static SLOW_PATH struct side_record *allocate_record_outside_heap(void) {
  KEEP_ERRNO;
  return malloc(sizeof(struct side_record));
}

struct side_record *side_try_claim_locked(const void *address) {
  struct side_record *record = side_find_locked(address);
  if (record)
    return record;
  record = (struct side_record *)heap_allocate(RECORD_SLOT_SIZE);
  if (unlikely(!record) && !(record = allocate_record_outside_heap()))
    return NULL;
  *record = (struct side_record){.disguised_address = disguise(address), .word = WORD_ONE};
  struct stripe *stripe = stripe_for(address);
  link_record(stripe, record);
  if (unlikely(++stripe->count > stripe->bucket_mask + 1))
    resize(stripe, 2 * (stripe->bucket_mask + 1));
  return record;
}

struct side_overflow *side_overflow_locked(struct side_record *record) {
  if (!record->overflow)
    record->overflow = allocate_zeroed(1, sizeof *record->overflow);
  return record->overflow;
}

static SLOW_PATH bool free_overflow_if_empty(struct side_record *record) {
  struct side_overflow *overflow = record->overflow;
  if (overflow->weak_variables.count || overflow->associations.count ||
      overflow->per_object_class || overflow->census_entry)
    return false;
  map_clear(&overflow->weak_variables);
  map_clear(&overflow->associations);
  free(overflow);
  record->overflow = NULL;
  return true;
}

void side_tidy_locked(struct side_record *record) {
  if ((record->word & ~WORD_WEAKLY_REFERENCED) != WORD_ONE || record->weak_variable ||
      record->association.value || record->monitor_holder || record->is_allocated ||
      (record->overflow && !free_overflow_if_empty(record)))
    return;
  void *address = disguise(record->disguised_address);
  struct stripe *stripe = stripe_for(address);
  struct side_record **link = side_bucket(stripe, address);
  while (*link != record)
    link = &(*link)->next;
  *link = record->next;
  if (likely(heap_contains(object_in((struct slot *)record))))
    heap_free((struct slot *)record);
  else
    free(record);
  if (unlikely(--stripe->count < stripe->bucket_mask / 64))
    resize(stripe, (stripe->bucket_mask + 1) / 8);
}
