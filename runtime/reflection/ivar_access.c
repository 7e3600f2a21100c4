// Reading and writing an object's ivars through reflection, as their ownership asks.
#include "abi/metadata.h"

#include <objc/objc-arc.h>
#include <string.h>

/// Null if there is nothing to read or write.
static id *slot_of(id object, Ivar ivar) {
  if (!object || !ivar || (uintptr_t)object & OBJC_SMALL_OBJECT_MASK)
    return NULL;
  return (id *)((char *)object + *ivar->offset);
}

static enum ivar_ownership ownership_of(Ivar ivar) { return ivar->flags & IVAR_OWNERSHIP_MASK; }

/// Programs pass small scalars this way too, whose neighbours must be left alone.
static size_t bytes_to_copy(Ivar ivar) { return ivar->size < sizeof(id) ? ivar->size : sizeof(id); }

id object_getIvar(id object, Ivar ivar) {
  id *slot = slot_of(object, ivar);
  if (!slot)
    return nil;
  if (ownership_of(ivar) == IVAR_WEAK)
    return objc_loadWeak(slot);
  id value = nil;
  memcpy((void *)&value, (void *)slot, bytes_to_copy(ivar));
  return value;
}

static void set_ivar(id object, Ivar ivar, id value, enum ivar_ownership if_unknown) {
  id *slot = slot_of(object, ivar);
  if (!slot)
    return;
  enum ivar_ownership ownership =
      ownership_of(ivar) == IVAR_UNMANAGED ? if_unknown : ownership_of(ivar);
  if (ownership == IVAR_STRONG)
    objc_storeStrong(slot, value);
  else if (ownership == IVAR_WEAK)
    objc_storeWeak(slot, value);
  else
    memcpy((void *)slot, (void *)&value, bytes_to_copy(ivar));
}

void object_setIvar(id object, Ivar ivar, id value) {
  set_ivar(object, ivar, value, IVAR_UNRETAINED);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
  set_ivar(object, ivar, value, IVAR_STRONG);
}

static Ivar ivar_named(id object, const char *name) {
  return class_getInstanceVariable(object_getClass(object), name);
}

/// The ivar's storage if it is a structure, union or array, which the functions below pass by
/// address.
static void *aggregate_in(id object, Ivar ivar) {
  void *slot = (void *)slot_of(object, ivar);
  return slot && *ivar->type && strchr("{([", *ivar->type) ? slot : NULL;
}

Ivar object_getInstanceVariable(id object, const char *name, void **outValue) {
  Ivar ivar = ivar_named(object, name);
  if (outValue)
    *outValue = aggregate_in(object, ivar) ?: object_getIvar(object, ivar);
  return ivar;
}

static Ivar set_named(id object, const char *name, void *value, enum ivar_ownership if_unknown) {
  Ivar ivar = ivar_named(object, name);
  void *aggregate = aggregate_in(object, ivar);
  if (!aggregate)
    set_ivar(object, ivar, value, if_unknown);
  else if (value)
    memmove(aggregate, value, ivar->size);
  return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
  return set_named(object, name, value, IVAR_UNRETAINED);
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value) {
  return set_named(object, name, value, IVAR_STRONG);
}
