// Memory for objects: a slot in the heap, or else a block from malloc with its word in the side
// table. That is where large objects go, and all objects while a memory checker or a debugging
// option must see them.
#pragma once

#include "heap/heap.h"
#include "model/overrides.h"

/// Whether the heap must stay closed.
bool storage_is_watched(void);

id storage_allocate_outside(Class cls, size_t slot_size);

FAST_PATH struct slot *try_allocate_slot(Class cls, size_t slot_size) {
  bool fits = slot_size <= LARGEST_SLOT && instance_alignment(cls) <= LARGEST_SLOT_ALIGNMENT;
  struct slot *slot = likely(fits) ? heap_allocate(slot_size) : NULL;
  if (likely(slot)) {
    uint64_t word = class_admits_owner(cls) ? load_relaxed(&this_thread.newborn_word) : WORD_ONE;
    store_relaxed(&slot->word,
                  word_with_size(word, slot_size <= LARGEST_INLINE_SLOT ? slot_size : 0));
  }
  return slot;
}

/// Returns memory with one reference and any contents, or nil.
FAST_PATH id storage_allocate_raw(Class cls, size_t slot_size) {
  struct slot *slot = try_allocate_slot(cls, slot_size);
  return likely(slot) ? object_in(slot) : storage_allocate_outside(cls, slot_size);
}

/// The same with the ivars zeroed.
FAST_PATH id storage_allocate(Class cls, size_t slot_size) {
  struct slot *slot = try_allocate_slot(cls, slot_size);
  if (unlikely(!slot))
    return storage_allocate_outside(cls, slot_size);
  if (likely(slot_size <= LARGEST_INLINE_SLOT))
    slot_zero_ivars(slot, slot_size);
  else
    __builtin_memset(slot + 1, 0, slot_size - sizeof *slot);
  return object_in(slot);
}

/// Readies the caller's memory for an instance. Reports the cause if it cannot hold one.
bool storage_adopt(void *memory, Class cls);

void storage_free_outside(id object);

/// An object that the runtime did not allocate goes to free().
FAST_PATH void storage_free(id object) {
  if (likely(heap_contains(object)))
    heap_free(object, load_relaxed(&slot_of(object)->word));
  else
    storage_free_outside(object);
}
