#include "model/layout.h"

#include "base/memory.h"
#include "base/report.h"
#include "model/class.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ALIGNMENT_LOG2 = 28 };

static size_t ivar_alignment(const struct objc_ivar *ivar) {
  return (size_t)1 << (ivar->flags >> IVAR_ALIGNMENT_SHIFT & IVAR_ALIGNMENT_MASK);
}

static void set_instance_size(Class cls, size_t size) {
  // Compiled code holds an ivar's offset in an int.
  if (size > INT_MAX)
    fatal("instances of %s would take %zu bytes; the limit is %d", cls->name, size, INT_MAX);
  cls->instance_size = (long)(size < sizeof(Class) ? sizeof(Class) : size);
}

static void require_alignment(Class cls, size_t alignment) {
  if (instance_alignment(cls) < alignment)
    cls->alignment_log2 = (uint16_t)__builtin_ctzl(alignment);
}

// Where a subclass's ivars may start: Clang lets them use the padding at the end.
static long end_of_ivars(Class cls) {
  while (cls->superclass && !ivar_count(cls))
    cls = cls->superclass;
  long end = sizeof(Class);
  for (int i = 0; i < ivar_count(cls); i++) {
    const struct objc_ivar *ivar = &cls->ivars->ivars[i];
    if (end < *ivar->offset + (long)ivar->size)
      end = *ivar->offset + (long)ivar->size;
  }
  return end < cls->instance_size ? end : cls->instance_size;
}

// Bit positions are compiled in, so the ivars move as one block and are never repacked.
static long slide_distance(Class cls) {
  long lowest = 0;
  const struct objc_ivar *strictest = NULL;
  for (int i = 0; i < ivar_count(cls); i++) {
    const struct objc_ivar *ivar = &cls->ivars->ivars[i];
    if (*ivar->offset < lowest)
      lowest = *ivar->offset;
    // A bit-field has its type's alignment but may start at any byte.
    bool is_aligned = *ivar->offset % (int)sizeof(void *) == 0;
    if (is_aligned && (!strictest || ivar_alignment(ivar) > ivar_alignment(strictest)))
      strictest = ivar;
  }
  long inherited = cls->superclass ? cls->superclass->instance_size : 0;
  if (cls->superclass && end_of_ivars(cls->superclass) - lowest > inherited)
    inherited = end_of_ivars(cls->superclass) - lowest;
  long distance = (long)align_up((size_t)inherited, sizeof(void *));
  if (!strictest)
    return distance;
  require_alignment(cls, ivar_alignment(strictest));
  long offset = *strictest->offset;
  return (long)align_up((size_t)(distance + offset), ivar_alignment(strictest)) - offset;
}

void class_slide_ivars(Class cls) {
  require_alignment(cls, cls->superclass ? instance_alignment(cls->superclass) : SLOT_GRANULE);
  long distance = slide_distance(cls);
  set_instance_size(cls, (size_t)(distance - cls->instance_size));
  // Unnamed bit-fields of one type share an offset variable, so all are read before any is written.
  int few[32], count = ivar_count(cls);
  int *moved = count <= (int)COUNT_OF(few) ? few : allocate_zeroed(count, sizeof(int));
  for (int i = 0; i < count; i++)
    moved[i] = (int)(*cls->ivars->ivars[i].offset + distance);
  for (int i = 0; i < count; i++)
    *cls->ivars->ivars[i].offset = moved[i];
  if (moved != few)
    free(moved);
}

static void append_ivar(Class cls, struct objc_ivar ivar, int offset) {
  int count = ivar_count(cls);
  cls->ivars = reallocate(cls->ivars, 1, sizeof *cls->ivars + (count + 1) * sizeof ivar);
  ivar.name = copy_string(ivar.name);
  ivar.type = copy_string(ivar.type ? ivar.type : "");
  ivar.offset = allocate_zeroed(1, sizeof(int));
  *ivar.offset = offset;
  cls->ivars->ivars[count] = ivar;
  cls->ivars->stride = sizeof ivar;
  cls->ivars->count = count + 1;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2Alignment,
                   const char *types) {
  if (!cls || !name || size > INT_MAX || log2Alignment > LARGEST_ALIGNMENT_LOG2)
    return NO;
  SCOPED_LOCK(&class_lock);
  if (!class_has(cls, CLASS_DYNAMIC) || class_has(cls, CLASS_REGISTERED) || cls->first_subclass)
    return NO;
  for (int i = 0; i < ivar_count(cls); i++)
    if (*name && !strcmp(cls->ivars->ivars[i].name, name))
      return NO;
  struct objc_ivar ivar = {name, types, NULL, (uint32_t)size,
                           (uint32_t)log2Alignment << IVAR_ALIGNMENT_SHIFT};
  size_t offset = align_up((size_t)cls->instance_size, ivar_alignment(&ivar));
  if (offset + size > INT_MAX)
    return NO;
  set_instance_size(cls, offset + size);
  require_alignment(cls, ivar_alignment(&ivar));
  append_ivar(cls, ivar, (int)offset);
  return YES;
}

void class_copy_ivars_locked(Class duplicate, Class original) {
  ASSERT_LOCKED(&class_lock);
  duplicate->instance_size = original->instance_size;
  require_alignment(duplicate, instance_alignment(original));
  for (int i = 0; i < ivar_count(original); i++)
    append_ivar(duplicate, original->ivars->ivars[i], *original->ivars->ivars[i].offset);
}

void class_free_ivars_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  for (int i = 0; i < ivar_count(cls); i++) {
    const struct objc_ivar *ivar = &cls->ivars->ivars[i];
    free((void *)ivar->name);
    free((void *)ivar->type);
    free(ivar->offset);
  }
  free(cls->ivars);
}
