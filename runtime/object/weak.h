// Zeroing weak references.
//
// A load may race with the last release. The count word decides which came first:
//
//     loader                                   releaser
//     reads the variable
//     locks the object's stripe                takes the count to zero
//     finds the variable unchanged, so the     waits for the lock, to clear the variable
//       object has not been freed
//     finds the word dying, and returns nil    clears it, and frees the object
//
// The object's owner needs no lock: see try_load_masked.
//
// Invariant: a weak variable that holds a pointer is listed in that object's side record, and
//   changes only under that object's stripe lock. Unless the object is immortal, the pointer
//   has WEAK_MASK set.
#pragma once

#include "object/side_table.h"

/// Sets every variable that refers to the object to nil.
void weak_clear(id object);
void weak_clear_locked(struct side_record *record);
