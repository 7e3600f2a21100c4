// Zeroing weak references.
//
// Invariant: a weak variable that holds a pointer is listed in that object's side record, and
//   changes only under that object's stripe lock. Unless the object is immortal, the pointer
//   has WEAK_MASK set.
#pragma once

#include "object/side_table.h"

/// Sets every variable that refers to the object to nil.
void weak_clear(id object);
void weak_clear_locked(struct side_record *record);
