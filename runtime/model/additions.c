#include "model/additions.h"

#include "base/memory.h"
#include "model/class.h"

#include <stdlib.h>

static struct map additions_by_class;

struct class_additions *class_additions_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct map_entry *entry = map_claim(&additions_by_class, cls);
  if (!entry->value)
    entry->value = allocate_zeroed(1, sizeof(struct class_additions));
  return entry->value;
}

void *class_adopt_locked(Class cls, void *memory) {
  vector_append(&class_additions_locked(cls)->allocations, memory);
  return memory;
}

void class_free_additions_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  struct class_additions *additions = map_remove(&additions_by_class, cls);
  if (!additions)
    return;
  for (size_t i = 0; i < additions->allocations.count; i++)
    free(additions->allocations.items[i]);
  free((void *)additions->allocations.items);
  free(additions);
}
