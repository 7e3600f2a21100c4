// The layout of blocks and of __block variables, for code that looks inside them. A block's count
// is not among its flags: it is kept as for any other object.
#ifndef OBJCFAST_BLOCK_PRIVATE_H
#define OBJCFAST_BLOCK_PRIVATE_H

#include <objc/blocks_runtime.h>

/// The flags of a block. A __block variable may have BLOCK_HAS_COPY_DISPOSE too.
enum {
  BLOCK_IS_NOESCAPE = 1 << 23,
  BLOCK_HAS_COPY_DISPOSE = 1 << 25,
  BLOCK_HAS_CTOR = 1 << 26,
  BLOCK_IS_GLOBAL = 1 << 28,
  BLOCK_USE_STRET = 1 << 29,
  BLOCK_USE_SRET = BLOCK_USE_STRET,
  BLOCK_HAS_SIGNATURE = 1 << 30
};

/// The kinds that _Block_object_assign and _Block_object_dispose take.
enum {
  BLOCK_FIELD_IS_OBJECT = 3,
  BLOCK_FIELD_IS_BLOCK = 7,
  BLOCK_FIELD_IS_BYREF = 8,
  BLOCK_FIELD_IS_WEAK = 16,
  BLOCK_BYREF_CALLER = 128
};

/// The two functions are there only with BLOCK_HAS_COPY_DISPOSE. Each has the name that LLVM's
/// blocks runtime gives it, and libobjc2's.
struct Block_descriptor {
  unsigned long reserved;
  unsigned long size;
  __extension__ union {
    void (*copy)(void *to, void *from);
    void (*copy_helper)(void *to, void *from);
  };
  __extension__ union {
    void (*dispose)(void *block);
    void (*dispose_helper)(void *block);
  };
  const char *encoding;
};

/// The captured variables follow it.
struct Block_layout {
  void *isa;
  int flags;
  int reserved;
  void (*invoke)(void *block, ...);
  struct Block_descriptor *descriptor;
};

/// A __block variable's value follows it, or follows `size` if there are no functions.
struct Block_byref {
  void *isa;
  struct Block_byref *forwarding;
  int flags;
  int size;
  void (*byref_keep)(struct Block_byref *to, struct Block_byref *from);
  void (*byref_destroy)(struct Block_byref *variable);
};

/// A block's isa is the address of one of these.
OBJC_EXPORT void *_NSConcreteStackBlock[];
OBJC_EXPORT void *_NSConcreteGlobalBlock[];
OBJC_EXPORT void *_NSConcreteMallocBlock[];

/// In bytes, with what it captures.
OBJC_EXPORT size_t Block_size(void *block);
/// Whether the block returns its result through a hidden first argument.
OBJC_EXPORT bool _Block_use_stret(void *block);
/// Whether the block's last reference has been released.
OBJC_EXPORT bool _Block_isDeallocating(const void *block);
/// Retains the block unless that is so, and says whether it did.
OBJC_EXPORT bool _Block_tryRetain(const void *block);

#endif
