// Where ivars go, and how large that makes an instance.
#pragma once

#include "fast/alloc.h"

static inline int ivar_count(Class cls) { return cls && cls->ivars ? cls->ivars->count : 0; }

/// Moves a compiled class's ivars past those of its linked superclass, and sets its size.
void class_slide_ivars(Class cls);

/// Gives a duplicate its own copy of the original's ivars.
void class_copy_ivars_locked(Class duplicate, Class original);
void class_free_ivars_locked(Class cls);
