// Finding and describing a class's ivars.
//
// Locking: class_lock, since a class under construction is still gaining ivars.
#include "base/memory.h"
#include "base/report.h"
#include "base/vector.h"
#include "model/additions.h"
#include "model/class.h"
#include "model/layout.h"

#include <string.h>

const char *ivar_getName(Ivar ivar) { return ivar ? ivar->name : NULL; }
const char *ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : NULL; }
ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar ? *ivar->offset : 0; }

Ivar class_getInstanceVariable(Class cls, const char *name) {
  SCOPED_LOCK(&class_lock);
  // Unnamed bit-fields are listed under the empty name.
  for (; cls && name && *name; cls = cls->superclass)
    for (int i = 0; i < ivar_count(cls); i++)
      if (strcmp(cls->ivars->ivars[i].name, name) == 0)
        return &cls->ivars->ivars[i];
  return NULL;
}

Ivar class_getClassVariable(Class cls, const char *name) {
  return cls ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned int *outCount) {
  SCOPED_LOCK(&class_lock);
  struct vector ivars = {0};
  for (int i = 0; i < ivar_count(cls); i++)
    if (*cls->ivars->ivars[i].name)
      vector_append(&ivars, &cls->ivars->ivars[i]);
  return vector_finish(&ivars, outCount);
}

/// Writes the layout string, unless `layout` is null. Returns its length.
static size_t write_layout(uint8_t *layout, Class cls, enum ivar_ownership ownership) {
  enum { MOST = 15 };
  size_t length = 0, word = cls->superclass
                                ? align_up(cls->superclass->instance_size, sizeof(id)) / sizeof(id)
                                : 0;
  uint8_t last = 0;
  for (int i = 0; i < ivar_count(cls); i++) {
    Ivar ivar = &cls->ivars->ivars[i];
    if ((ivar->flags & IVAR_OWNERSHIP_MASK) != ownership)
      continue;
    size_t first = *ivar->offset / sizeof(id), end = first + ivar->size / sizeof(id);
    for (; word < end; word++) {
      bool is_reference = word >= first;
      bool is_full = is_reference ? (last & MOST) == MOST : (last & MOST) || last >> 4 == MOST;
      if (length == 0 || is_full) {
        length++;
        last = 0;
      }
      last += is_reference ? 1 : 1 << 4;
      if (layout)
        layout[length - 1] = last;
    }
  }
  return length;
}

static const uint8_t **stored_layout_locked(Class cls, enum ivar_ownership ownership) {
  struct class_additions *additions = class_additions_locked(cls);
  return ownership == IVAR_WEAK ? &additions->weak_layout : &additions->strong_layout;
}

static const uint8_t *get_layout(Class cls, enum ivar_ownership ownership) {
  if (!cls)
    return NULL;
  SCOPED_LOCK(&class_lock);
  const uint8_t **stored = stored_layout_locked(cls, ownership);
  size_t length = *stored ? 0 : write_layout(NULL, cls, ownership);
  if (length > 0) {
    uint8_t *layout = class_adopt_locked(cls, allocate_zeroed(length + 1, 1));
    write_layout(layout, cls, ownership);
    *stored = layout;
  }
  return *stored;
}

static void set_layout(Class cls, enum ivar_ownership ownership, const uint8_t *layout) {
  if (!cls)
    return;
  SCOPED_LOCK(&class_lock);
  if (class_has(cls, CLASS_REGISTERED))
    report("class %s is registered, so its ivar layout cannot change", cls->name);
  else
    *stored_layout_locked(cls, ownership) =
        layout ? class_adopt_locked(cls, copy_string((const char *)layout)) : NULL;
}

const uint8_t *class_getIvarLayout(Class cls) { return get_layout(cls, IVAR_STRONG); }
const uint8_t *class_getWeakIvarLayout(Class cls) { return get_layout(cls, IVAR_WEAK); }
void class_setIvarLayout(Class cls, const uint8_t *layout) { set_layout(cls, IVAR_STRONG, layout); }
void class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
  set_layout(cls, IVAR_WEAK, layout);
}
