// The sizes of slots. They rise by 16 bytes up to 256, and then by eighths of a power of two.
#pragma once

#include "abi/thread.h"

enum {
  LARGEST_SLOT = 32 * 1024,
  LARGEST_SLOT_ALIGNMENT = 64,
  SIZE_CLASS_COUNT = INLINE_BIN_COUNT + 7 * 8, ///< Class 0 has no slots.
};

/// `size` is a multiple of 16, at most LARGEST_SLOT.
FAST_PATH unsigned size_class_for(size_t size) {
  if (size <= LARGEST_INLINE_SLOT)
    return size / SLOT_GRANULE;
  unsigned power = 63 - __builtin_clzll(size - 1);
  return INLINE_BIN_COUNT + 8 * (power - 8) + ((size - 1) >> (power - 3) & 7);
}

FAST_PATH uint32_t slot_size_of(unsigned size_class) {
  if (size_class < INLINE_BIN_COUNT)
    return size_class * SLOT_GRANULE;
  unsigned step = size_class - INLINE_BIN_COUNT;
  return (LARGEST_INLINE_SLOT / 8 << step / 8) * (9 + step % 8);
}
