// Blocks as method implementations.
//
// Invariant: no mapping is both writable and executable, and a chunk's code is written once.
// Locking: trampolines_lock, which is not held while a block is copied or released.
#include "language/block_imp.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/report.h"
#include "language/block.h"

#include <errno.h>
#include <objc/blocks_runtime.h>
#include <objc/encoding.h>
#include <string.h>
#include <sys/mman.h>

struct slot {
  union {
    id block;
    struct slot *next_free;
  };
  void (*entry)(void); ///< Moves the arguments and jumps into the block.
};

static_assert(sizeof(struct slot) == TRAMPOLINE_SIZE, "assembly");
static_assert(offsetof(struct slot, entry) == TRAMPOLINE_ENTRY_OFFSET, "assembly");

extern HIDDEN const char trampoline_template[TRAMPOLINE_SIZE];
HIDDEN void enter_block(void);
HIDDEN void enter_block_stret(void);

static struct lock trampolines_lock = LOCK_OF_RANK(RANK_LEAF);
static struct slot *free_slots;
/// It also shows the blocks to leak checkers, which do not look in the chunks.
static struct map blocks_by_imp;

__attribute__((constructor(102))) static void prepare_for_fork(void) {
  lock_across_fork(&trampolines_lock, 1, 0);
}

static void enter_removed_block(void) {
  fatal("a method was called after imp_removeBlock released its block");
}

static void free_slot_locked(struct slot *slot) {
  ASSERT_LOCKED(&trampolines_lock);
  *slot = (struct slot){.next_free = free_slots, .entry = enter_removed_block};
  free_slots = slot;
}

static bool write_code(char *writable, char *code) {
  if (mprotect(writable, TRAMPOLINE_SPAN, PROT_READ | PROT_WRITE) != 0)
    return false;
  for (size_t offset = 0; offset < TRAMPOLINE_SPAN; offset += TRAMPOLINE_SIZE)
    memcpy(writable + offset, trampoline_template, TRAMPOLINE_SIZE);
  __builtin___clear_cache(code, code + TRAMPOLINE_SPAN);
  return true;
}

static bool make_code_in_place(char *code) {
  return write_code(code, code) && mprotect(code, TRAMPOLINE_SPAN, PROT_READ | PROT_EXEC) == 0;
}

// For MemoryDenyWriteExecute, under which memory can be executable only from the start. It needs no
// file, which such a sandbox may deny too. Valgrind and QEMU cannot make the second view.
static bool make_code_through_second_view(char *code) {
  if (mmap(code, TRAMPOLINE_SPAN, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1,
           0) == MAP_FAILED)
    return false;
  char *view = mremap(code, 0, TRAMPOLINE_SPAN, MREMAP_MAYMOVE);
  return view != MAP_FAILED && write_code(view, code) && munmap(view, TRAMPOLINE_SPAN) == 0;
}

static void add_chunk_locked(void) {
  ASSERT_LOCKED(&trampolines_lock);
  KEEP_ERRNO;
  char *code = mmap(NULL, 2 * (size_t)TRAMPOLINE_SPAN, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (code == MAP_FAILED)
    fatal("out of memory for imp_implementationWithBlock");
  if (!make_code_in_place(code) && !make_code_through_second_view(code))
    fatal("imp_implementationWithBlock cannot get executable memory: %s", strerror(errno));
  for (size_t offset = 0; offset < TRAMPOLINE_SPAN; offset += TRAMPOLINE_SIZE)
    free_slot_locked((struct slot *)(code + TRAMPOLINE_SPAN + offset));
}

static bool returns_in_memory(id block) {
  return ((const struct block *)block)->flags & BLOCK_USE_STRET;
}

IMP imp_implementationWithBlock(id block) {
  if (!block)
    return NULL;
  block = _Block_copy(block);
  SCOPED_LOCK(&trampolines_lock);
  if (!free_slots)
    add_chunk_locked();
  struct slot *slot = free_slots;
  free_slots = slot->next_free;
  *slot = (struct slot){.block = block,
                        .entry = returns_in_memory(block) ? enter_block_stret : enter_block};
  void *code = (char *)slot - TRAMPOLINE_SPAN;
  map_put(&blocks_by_imp, code, block);
  return (IMP)code;
}

id imp_getBlock(IMP imp) {
  SCOPED_LOCK(&trampolines_lock);
  return imp ? map_get(&blocks_by_imp, (void *)imp) : nil;
}

static id detach_block(IMP imp) {
  SCOPED_LOCK(&trampolines_lock);
  id block = imp ? map_remove(&blocks_by_imp, (void *)imp) : nil;
  if (block)
    free_slot_locked((struct slot *)((char *)imp + TRAMPOLINE_SPAN));
  return block;
}

BOOL imp_removeBlock(IMP imp) {
  id block = detach_block(imp);
  _Block_release(block);
  return block != nil;
}

char *block_copyIMPTypeEncoding_np(id block) {
  const char *result = block ? _Block_signature(block) : NULL;
  if (!result)
    return NULL;
  const char *itself = objc_skip_argspec(result), *receiver = objc_skip_argspec(itself);
  char receiver_code = *objc_skip_type_qualifiers(receiver);
  if (receiver_code != _C_ID && receiver_code != _C_CLASS)
    return NULL;
  // self and _cmd take the places of the block and the receiver, so the offsets still hold.
  static const char self_and_cmd[] = "@0:8";
  const char *rest = objc_skip_argspec(receiver);
  size_t rest_size = strlen(rest) + 1;
  char *types = allocate((size_t)(itself - result) + strlen(self_and_cmd) + rest_size);
  char *end = mempcpy(types, result, (size_t)(itself - result));
  end = mempcpy(end, self_and_cmd, strlen(self_and_cmd));
  memcpy(end, rest, rest_size);
  return types;
}
