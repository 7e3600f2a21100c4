// object_copy: a bytewise copy, with managed ivars then given references of their own.
#include "model/layout.h"
#include "object/count.h"

#include <string.h>

static void adopt_ivar(const struct objc_ivar *ivar, id copy, id original) {
  enum ivar_ownership ownership = ivar->flags & IVAR_OWNERSHIP_MASK;
  id *to = (id *)((char *)copy + *ivar->offset), *from = (id *)((char *)original + *ivar->offset);
  for (size_t i = 0; i < ivar->size / sizeof(id); i++) {
    if (ownership == IVAR_STRONG)
      objc_retain(to[i]);
    else if (ownership == IVAR_WEAK)
      objc_copyWeak(&to[i], &from[i]);
  }
}

id object_copy(id object, size_t extraBytes) {
  if (!is_pointer(object))
    return object;
  Class cls = object_getClass(object);
  id copy = class_createInstance(cls, extraBytes);
  if (!copy)
    return nil;
  memcpy(copy + 1, object + 1, alignedInstanceSize(cls) - sizeof *object);
  for (; cls; cls = class_getSuperclass(cls))
    for (int i = 0; i < ivar_count(cls); i++)
      adopt_ivar(&cls->ivars->ivars[i], copy, object);
  return copy;
}

id object_copyFromZone(id object, size_t extraBytes, void *zone) {
  (void)zone;
  return object_copy(object, extraBytes);
}
