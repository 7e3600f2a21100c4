// What a pointer's bits say about an object.
#pragma once

#include "abi/entry.h"

FAST_PATH bool is_tagged(id object) { return (uintptr_t)object & TAG_MASK; }

/// Whether the pointer may be followed: it is neither nil nor tagged.
FAST_PATH bool is_pointer(id object) { return object && !is_tagged(object); }

/// Another thread's object_setClass must show on the next send, so the load is never hoisted.
FAST_PATH Class isa_of(id object) { return load_relaxed(&object->isa); }

/// For nil or a tagged pointer.
FAST_PATH id stand_in_for(id object) { return &stand_ins[(uintptr_t)object & TAG_MASK]; }

/// What may be followed to the class of any receiver.
FAST_PATH id pointer_or_stand_in(id object) {
  return likely(is_pointer(object)) ? object : stand_in_for(object);
}

FAST_PATH bool is_metaclass(Class cls) { return cls && class_is_meta(cls); }
FAST_PATH size_t instance_size_of(Class cls) { return cls ? alignedInstanceSize(cls) : 0; }
FAST_PATH Class superclass_of(Class cls) { return cls ? load_relaxed(&cls->superclass) : Nil; }

/// One comparison rules out nil, tagged pointers and objects with no count word: the rotation turns
/// stray low bits into a huge number.
FAST_PATH bool is_within(const void *object, uintptr_t start, uintptr_t granules) {
  return __builtin_rotateright64((uintptr_t)object - start, 4) < granules;
}

/// True for every object that this thread allocated from the heap, and only for heap objects.
FAST_PATH bool is_in_seen_heap(id object) {
  return is_within(object, this_thread.heap_start, this_thread.heap_granules);
}

FAST_PATH struct slot *slot_of(id object) { return (struct slot *)((uint64_t *)object - 1); }
FAST_PATH id object_in(struct slot *slot) { return (id)&slot->next; }
