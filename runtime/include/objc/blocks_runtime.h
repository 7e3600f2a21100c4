// Blocks: copying them off the stack, and reading their types.
#ifndef OBJCFAST_BLOCKS_RUNTIME_H
#define OBJCFAST_BLOCKS_RUNTIME_H

#include <objc/objc-types.h>

/// Moves a stack block to the heap, or retains a heap block. A global block is returned as it is.
OBJC_EXPORT void *_Block_copy(const void *block);
/// Balances _Block_copy.
OBJC_EXPORT void _Block_release(const void *block);

/// The same two, keeping the block's type. A block literal may hold commas.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

/// Called by compiled code, to copy and destroy one captured variable.
OBJC_EXPORT void _Block_object_assign(void *destination, const void *object, int kind);
OBJC_EXPORT void _Block_object_dispose(const void *object, int kind);

/// The block's types, written like a method's, or NULL if it records none.
OBJC_EXPORT const char *_Block_signature(void *block);
OBJC_EXPORT const char *block_getType_np(const void *block);
OBJC_EXPORT bool _Block_has_signature(void *block);

/// Puts the block classes below a root class, so that blocks answer its messages. NO if they have
/// a root already.
OBJC_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class root);

#endif
