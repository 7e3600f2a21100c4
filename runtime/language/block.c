#include "language/block.h"

#include "base/report.h"
#include "dispatch/lookup.h"
#include "object/count.h"
#include "object/storage.h"

#include <dlfcn.h>
#include <string.h>

struct cell {
  Class isa;
  struct cell *forwarding;
  int flags;
  int size;
  void (*keep)(struct cell *to, struct cell *from);
  void (*dispose)(struct cell *cell);
};

EXPORTED struct objc_class stack_block_class __asm__("_NSConcreteStackBlock");
EXPORTED struct objc_class global_block_class __asm__("_NSConcreteGlobalBlock");
EXPORTED struct objc_class heap_block_class __asm__("_NSConcreteMallocBlock");
static struct objc_class block_class, cell_class;

static void free_unless_null(const id *object) {
  if (unlikely(*object))
    storage_free(*object);
}

// The compiler records no alignment, so a copy has the heap's 16 bytes.
FAST_PATH id copy_to_heap(Class cls, const void *original, size_t size) {
  id copy = storage_allocate_raw(cls, align_up(sizeof(uint64_t) + size, SLOT_GRANULE));
  if (unlikely(!copy))
    fatal("out of memory for a copy of a block");
  memcpy(copy, original, size);
  return initInstanceIsa(copy, cls);
}

void *_Block_copy(const void *original) {
  const struct block *block = original;
  if (!block || block->flags & BLOCK_IS_GLOBAL)
    return (void *)block;
  if (block->isa == &heap_block_class)
    return retain_fast((id)block);
  struct block *copy =
      (struct block *)copy_to_heap(&heap_block_class, block, block->descriptor->size);
  // A captured C++ object's copy constructor may throw.
  ON_SCOPE_EXIT(free_unless_null) id unfinished = (id)copy;
  if (block->flags & BLOCK_HAS_COPY_DISPOSE)
    block->descriptor->copy(copy, block);
  unfinished = nil;
  return copy;
}

void _Block_release(const void *block) { release_fast((id)block); }
id objc_retainBlock(id block) { return _Block_copy(block); }

static struct cell *retain_cell(struct cell *cell) {
  if (cell->forwarding->isa == &cell_class)
    return (struct cell *)retain_fast((id)cell->forwarding);
  struct cell *copy = (struct cell *)copy_to_heap(&cell_class, cell, (size_t)cell->size);
  ON_SCOPE_EXIT(free_unless_null) id unfinished = (id)copy;
  copy->forwarding = copy;
  if (cell->flags & BLOCK_HAS_COPY_DISPOSE)
    cell->keep(copy, cell);
  unfinished = nil;
  // The frame holds the first reference from here on.
  cell->forwarding = copy;
  return (struct cell *)retain_fast((id)copy);
}

void _Block_object_assign(void *destination, const void *object, int kind) {
  const void **field = destination;
  if (kind & BLOCK_BYREF_CALLER)
    *field = object;
  else if (kind & BLOCK_FIELD_IS_BYREF)
    *field = retain_cell((struct cell *)object);
  else if ((kind & BLOCK_FIELD_IS_BLOCK) == BLOCK_FIELD_IS_BLOCK)
    *field = _Block_copy(object);
  else
    *field = retain_fast((id)object);
}

void _Block_object_dispose(const void *object, int kind) {
  if (kind & BLOCK_BYREF_CALLER)
    return;
  const struct cell *cell = object;
  if (!(kind & BLOCK_FIELD_IS_BYREF))
    release_fast((id)object);
  else if (cell->forwarding->isa == &cell_class)
    release_fast((id)cell->forwarding);
}

const char *block_getType_np(const void *object) {
  const struct block *block = object;
  if (!block || !(block->flags & BLOCK_HAS_SIGNATURE))
    return NULL;
  return block->flags & BLOCK_HAS_COPY_DISPOSE ? block->descriptor->signature
                                               : (const char *)block->descriptor->copy;
}

const char *_Block_signature(void *block) { return block_getType_np(block); }
bool _Block_has_signature(void *block) { return block_getType_np(block); }

bool _Block_use_stret(void *block) {
  return _Block_has_signature(block) && ((struct block *)block)->flags & BLOCK_USE_STRET;
}

size_t Block_size(void *block) { return block ? ((struct block *)block)->descriptor->size : 0; }

bool _Block_isDeallocating(const void *block) { return !_objc_rootRetainCount((id)block); }

// A weak load is the one retain that cannot race with the last release.
bool _Block_tryRetain(const void *block) {
  id watcher;
  objc_initWeak(&watcher, (id)block);
  id retained = objc_loadWeakRetained(&watcher);
  objc_destroyWeak(&watcher);
  return retained;
}

static void destroy_block(struct block *block) {
  if (block->flags & BLOCK_HAS_COPY_DISPOSE)
    block->descriptor->dispose(block);
}

static void destroy_cell(struct cell *cell) {
  if (cell->flags & BLOCK_HAS_COPY_DISPOSE)
    cell->dispose(cell);
}

BOOL objc_create_block_classes_as_subclasses_of(Class root) {
  if (!root || class_getSuperclass(&block_class))
    return NO;
  class_setSuperclass(&block_class, root);
  return YES;
}

// A static program has no other library, and does not need dlsym for this.
#pragma weak dlsym

static void report_other_blocks_runtime(void) {
  void *winner = dlsym ? dlsym(RTLD_DEFAULT, "_Block_object_assign") : NULL;
  Dl_info other;
  if (winner && winner != (void *)_Block_object_assign && dladdr(winner, &other))
    report("%s comes before libobjc, so blocks will not retain the objects that they capture; "
           "link -lobjc first",
           other.dli_fname);
}

void block_classes_init(void) {
  report_other_blocks_runtime();
  static struct objc_class metaclasses[5];
  enum { IMMORTAL = CLASS_RUNTIME_COUNTED | CLASS_STATIC_INSTANCES };
  class_define_builtin(&block_class, &metaclasses[0], Nil, "_NSBlock", CLASS_RUNTIME_COUNTED);
  class_define_builtin(&stack_block_class, &metaclasses[1], &block_class, "_NSStackBlock",
                       IMMORTAL);
  class_define_builtin(&global_block_class, &metaclasses[2], &block_class, "_NSGlobalBlock",
                       IMMORTAL);
  class_define_builtin(&heap_block_class, &metaclasses[3], &block_class, "_NSMallocBlock",
                       CLASS_RUNTIME_COUNTED);
  class_define_builtin(&cell_class, &metaclasses[4], Nil, "_NSBlockVariable",
                       CLASS_RUNTIME_COUNTED);
  class_addMethod(&block_class, SELECTOR(copy), (IMP)objc_retainBlock, "@16@0:8");
  class_addMethod(&block_class, SELECTOR(copyWithZone), (IMP)objc_retainBlock, "@24@0:8^v16");
  class_add_counting_methods(&block_class);
  class_addMethod(&heap_block_class, SELECTOR(cxx_destruct), (IMP)destroy_block, "v16@0:8");
  class_addMethod(&cell_class, SELECTOR(cxx_destruct), (IMP)destroy_cell, "v16@0:8");
}
