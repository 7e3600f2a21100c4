// OBJC_PRINT_LIVE_OBJECTS: counts objects by the class that they were allocated with.
#pragma once

#include "abi/metadata.h"

/// Returns null unless the class is being counted.
struct census_entry *census_note_birth(Class cls);
void census_note_death(struct census_entry *entry);
