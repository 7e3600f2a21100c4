// Declared properties.
//
// Locking: class_lock.
#pragma once

#include "abi/metadata.h"

/// Frees what class_addProperty added to a class or metaclass that is being disposed of.
void class_free_properties_locked(Class cls);
