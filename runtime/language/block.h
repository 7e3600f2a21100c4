// Blocks and __block cells. On the heap both are ordinary counted objects, whose .cxx_destruct
// lets go of what they hold.
#pragma once

#include "abi/metadata.h"

enum {
  BLOCK_HAS_HELPERS = 1 << 25, ///< In a cell's flags too.
  BLOCK_IS_GLOBAL = 1 << 28,
  BLOCK_RETURNS_STRUCT = 1 << 29,
  BLOCK_HAS_SIGNATURE = 1 << 30,
};

struct block {
  Class isa;
  int flags;
  int reserved;
  void (*invoke)(void);
  const struct block_descriptor {
    unsigned long reserved;
    unsigned long size;
    // Without helpers, the signature takes the place of `copy`.
    void (*copy)(struct block *to, const struct block *from);
    void (*dispose)(struct block *block);
    const char *signature;
  } *descriptor;
};

void block_classes_init(void);
