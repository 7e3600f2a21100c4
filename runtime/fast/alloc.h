// Allocation from this thread's bins.
#pragma once

#include "fast/object.h"

FAST_PATH struct bin *bin_at(size_t offset) {
  return (struct bin *)((char *)this_thread.bins + offset);
}

/// Returns null if the bin is empty.
FAST_PATH struct slot *bin_pop(struct bin *bin) {
  struct slot *slot = bin->first;
  if (likely(slot)) {
    bin->first = slot->next;
    bin->room++;
  }
  return slot;
}

/// Zeroes everything after the isa.
FAST_PATH void slot_zero_ivars(struct slot *slot, size_t size) {
  // Volatile, or this becomes a call to memset that costs more than the rest of the allocation.
  typedef uint64_t granule __attribute__((vector_size(SLOT_GRANULE), aligned(8), may_alias));
#pragma clang loop unroll(disable)
  while ((size -= SLOT_GRANULE))
    *(volatile granule *)((char *)slot + size) = (granule){0};
}

FAST_PATH id initInstanceIsa(id object, Class cls) {
  object->isa = cls;
  return object;
}

/// The word of a new object in a slot of this size, given one that lacks only the size.
FAST_PATH uint64_t word_with_size(uint64_t word, size_t size) {
  return word + (size << WORD_SIZE_SHIFT);
}

/// Returns zeroed ivars with one reference and no isa, or nil if the bin is empty.
FAST_PATH id try_take_slot(size_t size) {
  struct slot *slot = bin_pop(bin_at(size));
  if (unlikely(!slot))
    return nil;
  store_relaxed(&slot->word, word_with_size(load_relaxed(&this_thread.newborn_word), size));
  slot_zero_ivars(slot, size);
  return object_in(slot);
}

/// For a class that needs nothing but a small slot of this size. Returns nil if the bin is empty.
FAST_PATH id try_create(Class cls, size_t size) {
  id object = try_take_slot(size);
  return likely(object) ? initInstanceIsa(object, cls) : nil;
}

/// The count word, the ivars and the extra bytes, rounded up to the alignment: 16, unless an ivar
/// needs more. The sum must not overflow.
FAST_PATH size_t class_slot_size(Class cls, size_t extra_bytes) {
  return slot_size_for(alignedInstanceSize(cls) + extra_bytes, instance_alignment(cls));
}

/// class_createInstance for a class that is not Nil. Returns nil if the long way must be taken.
FAST_PATH id try_create_plain(Class cls, size_t extra_bytes) {
  if (unlikely(extra_bytes > LARGEST_INLINE_SLOT || !class_has(cls, CLASS_NEEDS_ONLY_SLOT)))
    return nil;
  size_t size = class_slot_size(cls, extra_bytes);
  return likely(size <= LARGEST_INLINE_SLOT) ? try_create(cls, size) : nil;
}

/// callAlloc's default branch for a class whose every decision is cached in `inline_slot_size`.
/// Returns nil if the long way must be taken. `cls` may be any receiver.
FAST_PATH id try_alloc(Class cls, bool is_new) {
  if (unlikely(!is_pointer((id)cls)) || (is_new && class_customizes(isa_of((id)cls), CUSTOM_NEW)))
    return nil;
  return try_create(cls, load_acquire(&isa_of((id)cls)->inline_slot_size));
}

/// Sends -init to what try_alloc returned, unless that would only return it.
FAST_PATH id init_fresh(id object, Class cls) {
  return class_customizes(cls, CUSTOM_INIT) ? init_slow(object) : object;
}
