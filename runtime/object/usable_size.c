// GNUstep Base finds an object's size by handing malloc_usable_size the address of the word before
// it. That is no pointer from malloc, so the runtime answers for its objects and passes on the
// rest.

#include "object/side_table.h"

#include <dlfcn.h>

typedef size_t usable_size_function(void *memory);

// NOLINTNEXTLINE(bugprone-reserved-identifier): glibc's own name for it, in a static link
EXPORTED __attribute__((weak)) usable_size_function __malloc_usable_size;

static size_t ask_allocator(void *memory) {
  static usable_size_function *next;
  usable_size_function *function = __malloc_usable_size ?: load_relaxed(&next);
  if (unlikely(!function)) {
    function = dlsym(RTLD_NEXT, "malloc_usable_size");
    store_relaxed(&next, function);
  }
  return function ? function(memory) : 0;
}

// Where the allocation starts if the runtime took this object from malloc; otherwise null.
static char *allocation_of(char *object) {
  struct stripe *stripe = stripe_for(object);
  SCOPED_LOCK(&stripe->lock);
  const struct side_record *record = stripe->count ? side_find_locked(object) : NULL;
  if (!record || !record->is_allocated)
    return NULL;
  return record->padding_log2 ? object - ((size_t)1 << record->padding_log2) : object;
}

// Weak, so that a static link may bring its own allocator.
EXPORTED __attribute__((weak)) size_t malloc_usable_size(void *memory) {
  if (likely((uintptr_t)memory % SLOT_GRANULE != sizeof(uint64_t)))
    return ask_allocator(memory);
  char *object = (char *)memory + sizeof(uint64_t);
  if (heap_contains(object))
    return heap_slot_size(memory);
  char *allocation = allocation_of(object);
  return allocation ? allocation + ask_allocator(allocation) - (char *)memory
                    : ask_allocator(memory);
}
