// Finding and describing a class's ivars.
//
// Locking: a class gains ivars only before it is registered, while its maker alone has it, so
//   reading them takes no lock. Layout strings are stored under class_lock.
#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "model/class.h"
#include "model/layout.h"

#include <stdlib.h>

const char *ivar_getName(Ivar ivar) { return ivar ? ivar->name : NULL; }
const char *ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : NULL; }
ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar ? *ivar->offset : 0; }

Ivar class_getInstanceVariable(Class cls, const char *name) {
  // Unnamed bit-fields are listed under the empty name.
  for (; cls && name && *name; cls = superclass_of(cls))
    for (int i = 0; i < ivar_count(cls); i++)
      if (is_same_text(cls->ivars->ivars[i].name, name))
        return &cls->ivars->ivars[i];
  return NULL;
}

Ivar class_getClassVariable(Class cls, const char *name) {
  return cls ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned int *outCount) {
  size_t most = (size_t)ivar_count(cls), count = 0;
  Ivar *ivars = (Ivar *)allocate_list(most, outCount);
  if (!ivars)
    return NULL;
  for (Ivar ivar = cls->ivars->ivars, end = ivar + most; ivar < end; ivar++)
    if (*ivar->name)
      ivars[count++] = ivar;
  ivars[count] = NULL;
  if (outCount)
    *outCount = (unsigned)count;
  if (count)
    return ivars;
  free((void *)ivars);
  return NULL;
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

/// Stored for a class that has been found to have no such ivars.
static const uint8_t no_layout;

static const uint8_t **layout_in(struct class_extras *extras, enum ivar_ownership ownership) {
  return ownership == IVAR_WEAK ? &extras->weak_layout : &extras->strong_layout;
}

static SLOW_PATH const uint8_t *make_layout(Class cls, enum ivar_ownership ownership) {
  SCOPED_LOCK(&class_lock);
  const uint8_t **stored = layout_in(class_extras_locked(cls), ownership);
  if (*stored)
    return *stored;
  size_t length = write_layout(NULL, cls, ownership);
  uint8_t *layout = length ? class_adopt_locked(cls, allocate_zeroed(length + 1, 1)) : NULL;
  write_layout(layout, cls, ownership);
  store_release(stored, layout ?: &no_layout);
  return *stored;
}

FAST_PATH const uint8_t *get_layout(Class cls, enum ivar_ownership ownership) {
  if (!cls)
    return NULL;
  struct class_extras *extras = load_acquire(&cls->extras);
  const uint8_t *layout = extras ? load_acquire(layout_in(extras, ownership)) : NULL;
  if (unlikely(!layout))
    layout = make_layout(cls, ownership);
  return layout == &no_layout ? NULL : layout;
}

static void set_layout(Class cls, enum ivar_ownership ownership, const uint8_t *layout) {
  if (!cls)
    return;
  SCOPED_LOCK(&class_lock);
  if (class_has(cls, CLASS_REGISTERED))
    report("class %s is registered, so its ivar layout cannot change", cls->name);
  else
    store_release(layout_in(class_extras_locked(cls), ownership),
                  layout ? class_adopt_locked(cls, copy_string((const char *)layout)) : NULL);
}

const uint8_t *class_getIvarLayout(Class cls) { return get_layout(cls, IVAR_STRONG); }
const uint8_t *class_getWeakIvarLayout(Class cls) { return get_layout(cls, IVAR_WEAK); }
void class_setIvarLayout(Class cls, const uint8_t *layout) { set_layout(cls, IVAR_STRONG, layout); }
void class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
  set_layout(cls, IVAR_WEAK, layout);
}
