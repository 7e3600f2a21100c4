// Metadata that reflection has added to a class, kept apart so that it can be freed with the class.
//
// Locking: class_lock.
#pragma once

#include "abi/metadata.h"
#include "base/vector.h"

struct class_additions {
  struct vector allocations;
  const uint8_t *strong_layout, *weak_layout;
};

struct class_additions *class_additions_locked(Class cls);

/// Makes the class the owner of memory from malloc, and returns that memory.
void *class_adopt_locked(Class cls, void *memory);

/// For a class or metaclass that is being disposed of.
void class_free_additions_locked(Class cls);
