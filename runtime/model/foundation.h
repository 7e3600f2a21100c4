// The names by which the runtime knows a Foundation. No other file outside root/ spells one.
#pragma once

#include "abi/metadata.h"

#include <stdlib.h>
#include <string.h>

/// The methods with which a class vouches for its allocation and its counting: see overrides.h.
#define FOUNDATION_MARKERS(X)                                                                      \
  X(trivialAllocInit, "_TrivialAllocInit")                                                         \
  X(compliantRetainRelease, "_ARCCompliantRetainRelease")

/// Whether the class has the place and the name of Foundation's root class.
static inline bool is_named_as_foundation_root(Class cls) {
  return !cls->superclass && !strcmp(cls->name, "NSObject");
}

static inline bool foundation_makes_zombies(void) { return getenv("NSZombieEnabled"); }
