// Where ivars go, and how large that makes an instance.
#pragma once

#include "abi/thread.h"

static inline int ivar_count(Class cls) { return cls && cls->ivars ? cls->ivars->count : 0; }

/// Moves a compiled class's ivars past those of its linked superclass, and sets its size.
void class_slide_ivars(Class cls);

/// Gives a duplicate its own copy of the original's ivars.
void class_copy_ivars_locked(Class duplicate, Class original);
void class_free_ivars_locked(Class cls);

/// The count word, the ivars and the extra bytes, rounded up to the alignment: 16, unless an ivar
/// needs more. The sum must not overflow.
FAST_PATH size_t class_slot_size(Class cls, size_t extra_bytes) {
  return slot_size_for(alignedInstanceSize(cls) + extra_bytes, instance_alignment(cls));
}
