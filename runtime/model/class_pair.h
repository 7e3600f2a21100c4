// Classes that are made and disposed of at run time.
#pragma once

#include "abi/metadata.h"

/// Returns a linked but unregistered class, with `info` set.
Class class_pair_create_locked(Class superclass, const char *name, size_t extra_bytes,
                               uint32_t info);

/// The class must have no subclass, and nothing may be associated with it.
void class_pair_free_locked(Class cls);
