// Classes that are made and disposed of at run time.
#pragma once

#include "abi/metadata.h"

/// Returns a linked but unregistered class, with `info` set.
Class class_pair_create_locked(Class superclass, const char *name, size_t extra_bytes,
                               uint32_t info);

/// Makes the class findable by name and its layout final.
void class_pair_register_locked(Class cls);
