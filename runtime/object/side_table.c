#include "object/side_table.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/memory.h"

#include <stdlib.h>

struct stripe stripes[1 << STRIPE_BITS];

void side_table_init(void) {
  for (struct stripe *stripe = stripes; stripe < stripes + COUNT_OF(stripes); stripe++)
    *stripe = (struct stripe){.lock = LOCK_OF_RANK(RANK_SIDE_TABLE),
                              .bucket_mask = COUNT_OF(stripe->first_buckets) - 1,
                              .buckets = stripe->first_buckets};
  lock_across_fork(&stripes[0].lock, COUNT_OF(stripes), sizeof stripes[0]);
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

static SLOW_PATH void *allocate_outside_heap(size_t size) {
  KEEP_ERRNO;
  return malloc(size);
}

static_assert(sizeof(struct side_overflow) <= LARGEST_INLINE_SLOT, "heap_free_sized takes it");

// Records and overflows fill whole slots of the object heap, which is quicker than malloc.
FAST_PATH void *try_allocate(size_t size) {
  return (void *)heap_allocate(align_up(size, SLOT_GRANULE)) ?: allocate_outside_heap(size);
}

FAST_PATH void deallocate(void *memory, size_t size) {
  if (likely(heap_contains(object_in(memory))))
    heap_free_sized(memory, align_up(size, SLOT_GRANULE));
  else
    free(memory);
}

struct side_record *side_try_claim_locked(const void *address) {
  ASSERT_LOCKED(&stripe_for(address)->lock);
  struct side_record *record = side_find_locked(address);
  if (record)
    return record;
  record = try_allocate(sizeof *record);
  if (unlikely(!record))
    return NULL;
  *record = (struct side_record){.disguised_address = disguise(address), .word = WORD_ONE};
  struct stripe *stripe = stripe_for(address);
  link_record(stripe, record);
  if (unlikely(++stripe->count > stripe->bucket_mask + 1))
    resize(stripe, 2 * (stripe->bucket_mask + 1));
  return record;
}

struct side_overflow *side_overflow_locked(struct side_record *record) {
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  if (record->overflow)
    return record->overflow;
  struct side_overflow *overflow = try_allocate(sizeof *overflow);
  if (unlikely(!overflow))
    abort_out_of_memory();
  *overflow = (struct side_overflow){0};
  return record->overflow = overflow;
}

static SLOW_PATH bool free_overflow_if_empty(struct side_record *record) {
  struct side_overflow *overflow = record->overflow;
  if (overflow->weak_count || overflow->more_weak_variables.count || overflow->associations.count ||
      overflow->per_object_class || overflow->census_entry)
    return false;
  map_clear(&overflow->more_weak_variables);
  map_clear(&overflow->associations);
  deallocate(overflow, sizeof *overflow);
  record->overflow = NULL;
  return true;
}

void side_tidy_locked(struct side_record *record) {
  ASSERT_LOCKED(&stripe_of_record(record)->lock);
  if ((record->word & ~WORD_WEAKLY_REFERENCED) != WORD_ONE || record->weak_variable ||
      record->association.value || record->monitor_holder || record->is_allocated ||
      (record->overflow && !free_overflow_if_empty(record)))
    return;
  void *address = disguise(record->disguised_address);
  struct stripe *stripe = stripe_of_record(record);
  struct side_record **link = side_bucket(stripe, address);
  while (*link != record)
    link = &(*link)->next;
  *link = record->next;
  deallocate(record, sizeof *record);
  if (unlikely(--stripe->count < stripe->bucket_mask / 64))
    resize(stripe, (stripe->bucket_mask + 1) / 8);
}
