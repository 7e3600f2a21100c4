// An object's beginning and end: C++ ivars, -dealloc, and the clearing of what refers to it.
#pragma once

#include "abi/entry.h"

enum construction_failure { KEEP_ON_FAILURE, FREE_ON_FAILURE };

/// Runs each .cxx_construct from the root down. If one throws or returns nil, what has been
/// constructed is destroyed.
id object_construct(id object, enum construction_failure failure);

/// The library's own copy of destroy_and_free.
SLOW_PATH void object_destroy(id object, Class cls);

/// What follows the last release.
void object_deallocate(id object);
