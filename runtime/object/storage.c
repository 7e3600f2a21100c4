#include "object/storage.h"

#include "base/keep_errno.h"
#include "base/options.h"
#include "heap/word.h"
#include "model/class.h"
#include "object/census.h"
#include "object/side_table.h"
#include "object/zombie.h"

#include <stdlib.h>
#include <string.h>

bool storage_is_watched(void) {
  return under_memory_checker() || options.zombies || options.print_live_objects;
}

static char *allocate_aligned(size_t size, size_t alignment) {
  KEEP_ERRNO;
  if (alignment <= alignof(max_align_t))
    return calloc(1, size);
  void *memory;
  return posix_memalign(&memory, alignment, size) == 0 ? memset(memory, 0, size) : NULL;
}

id storage_allocate_outside(Class cls, size_t slot_size) {
  size_t alignment = instance_alignment(cls);
  // AddressSanitizer overwrites the start of a freed block, where the isa must survive.
  size_t padding = under_address_sanitizer() ? alignment : 0;
  char *memory = allocate_aligned(padding + slot_size - sizeof(uint64_t), alignment);
  if (!memory)
    return nil;
  if (!class_has(cls, CLASS_ALLOCATED_OUTSIDE))
    class_set_info(cls, CLASS_ALLOCATED_OUTSIDE);
  id object = (id)(memory + padding);
  struct census_entry *counted = census_note_birth(cls);
  SCOPED_LOCK(&stripe_for(object)->lock);
  struct side_record *record = side_try_claim_locked(object);
  if (!record) {
    if (counted)
      census_note_death(counted);
    free(memory);
    return nil;
  }
  record->word = WORD_ONE;
  record->is_allocated = true;
  record->padding_log2 = padding ? (uint8_t)__builtin_ctzl(padding) : 0;
  if (counted)
    side_overflow_locked(record)->census_entry = counted;
  return object;
}

// The fast paths take the word before any aligned address in the heap for a count.
bool storage_adopt(void *memory, Class cls) {
  if (!heap_contains(memory))
    return true;
  struct slot *slot = slot_of(memory);
  id outer = object_in(heap_slot_around(slot));
  if (outer != memory) {
    report("no %s can be made at %p, inside the %s at %p, at a multiple of 16: use memory from "
           "malloc",
           cls->name, memory, isa_of(outer)->name, (void *)outer);
    return false;
  }
  word_remove_owner(&slot->word);
  uint64_t word = load_relaxed(&slot->word);
  if (word_is_dying(word))
    store_relaxed(&slot->word, (word & WORD_SIZE_MASK) | WORD_ONE);
  return true;
}

// Returns how far into its allocation the object lies.
static size_t forget_allocation(id object) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  struct side_record *record = side_find_locked(object);
  if (!record)
    return 0;
  size_t padding = record->padding_log2 ? (size_t)1 << record->padding_log2 : 0;
  if (record->overflow && record->overflow->census_entry) {
    census_note_death(record->overflow->census_entry);
    record->overflow->census_entry = NULL;
  }
  record->word = WORD_ONE;
  record->is_allocated = false;
  record->padding_log2 = 0;
  side_tidy_locked(record);
  return padding;
}

void storage_free_outside(id object) {
  size_t padding = forget_allocation(object);
  bool is_kept = OPTION_COVERS(zombies, isa_of(object)->name);
  if (is_kept || padding)
    object_become_zombie(object);
  if (!is_kept)
    free((char *)object - padding);
}
