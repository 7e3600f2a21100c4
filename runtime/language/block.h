// Blocks and __block cells. On the heap both are ordinary counted objects, whose .cxx_destruct
// lets go of what they hold.
#pragma once

#include "abi/metadata.h"

#include <Block_private.h>

/// Block_layout, with the types that the runtime gives to its fields.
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
