// Classes that are made and disposed of at run time.
#pragma once

#include "abi/metadata.h"

/// Returns a linked but unregistered class, with `info` set.
Class class_pair_create_locked(Class superclass, const char *name, size_t extra_bytes,
                               uint32_t info);

/// Takes a class's names away, and says whether it can be freed now. Reports the cause if not.
bool class_pair_retire(Class cls);

/// Frees a retired class with which nothing is associated. Returns its superclass if that is now
/// to be freed too.
Class class_pair_free(Class cls);
