// The last release, and freeing into this thread's bins.
#pragma once

#include "fast/alloc.h"
#include "fast/count.h"

/// Returns false if the bin had no room for it.
FAST_PATH bool bin_push(struct bin *bin, struct slot *slot) {
  slot->next = bin->first;
  bin->first = slot;
  return --bin->room >= 0;
}

/// Any thread may free any slot. A large one has a size of 0 and passes through bin 0, which never
/// has room, so that small ones need no test of their size.
FAST_PATH void heap_free_sized(struct slot *slot, size_t size) {
  store_relaxed(&slot->word, WORD_FREED);
  if (unlikely(!bin_push(bin_at(size), slot)))
    bin_overflowed(size);
}

/// `word` is any value that the object's count word has had.
FAST_PATH void heap_free(id object, uint64_t word) {
  heap_free_sized(slot_of(object), (word & WORD_SIZE_MASK) >> WORD_SIZE_SHIFT);
}

/// `cls` is not a metaclass.
FAST_PATH void run_destructors(id object, Class cls) {
  for (struct destructor *each = load_acquire(&cls->destructors); each;
       each = load_acquire(&each->next))
    ((void (*)(id, SEL))load_relaxed(&each->imp))(object, destructor_selector);
}

/// For an object in the heap that is deallocating, and whose class has the root's -dealloc.
FAST_PATH void destroy_and_free(id object, Class cls) {
  run_destructors(object, cls);
  uint64_t word = load_relaxed(&slot_of(object)->word);
  if (unlikely(word & WORD_HAS_SIDE_STATE))
    object_drop_side_state(object);
  heap_free(object, word);
}

/// object_dispose, at the end of the -dealloc that a last release has sent. `destroy` is a copy of
/// destroy_and_free, which needs a frame.
FAST_PATH id dispose_or(void (*destroy)(id, Class), id (*otherwise)(id), id object) {
  uint64_t word = likely(is_in_seen_heap(object)) ? load_relaxed(&slot_of(object)->word) : 0;
  if (unlikely(!(word & WORD_DEALLOCATING)))
    return otherwise(object);
  Class cls = isa_of(object);
  if (load_racy(&cls->destructors) || unlikely(word & WORD_HAS_SIDE_STATE))
    destroy(object, cls);
  else
    heap_free(object, word);
  return nil;
}

/// What release_or leaves. The usual reason to be here is the last release of an object that has
/// only ever been counted.
FAST_PATH void release_rest(void (*destroy)(id, Class), id object, uint64_t word) {
  uint64_t difference = word ^ load_racy(&this_thread.newborn_word);
  if (unlikely(difference & ~WORD_SIZE_MASK)) {
    if (!is_tagged(object))
      release_unless_sole(object, word);
    return;
  }
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  Class cls = isa_of(object);
  if (unlikely(class_customizes(cls, CUSTOM_RELEASE | CUSTOM_DEALLOC))) {
    release_sole_of_custom_class(object, word);
  } else if (load_racy(&cls->destructors)) {
    counting_commit(&slot_of(object)->word, word - WORD_ONE + WORD_DEALLOCATING);
    destroy(object, cls);
  } else {
    counting_end();
    heap_free_sized(slot_of(object), difference >> WORD_SIZE_SHIFT);
  }
}
