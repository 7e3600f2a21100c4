// The sizes of the slots that inlined code allocates. The plugin includes this file too.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
  SLOT_GRANULE = 16,
  LARGEST_INLINE_SLOT =
      256, ///< Up to here, a slot's size is its bin's offset in a thread's `bins`.
};

/// The count word and the object, rounded up to a power of two.
static inline size_t slot_size_for(size_t object_size, size_t alignment) {
  return (sizeof(uint64_t) + object_size + alignment - 1) & ~(alignment - 1);
}
