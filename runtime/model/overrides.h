// Which fast paths a class may take.
//
// A class vouches for its own methods with a marker: +_TrivialAllocInit for allocation,
// -_ARCCompliantRetainRelease for counting, -_ObjcfastRootMethods for the rest. The IMPs that it
// has when it is linked are then trusted, as are +new and the type tests of Foundation's NSObject.
// Any other IMP, in a subclass or put there later, is custom, and so is a method that is missing.
//
// Invariant: `overridden`, `custom` and `inline_slot_size` are recomputed down the subclass tree,
//   under class_lock, on every change to a watched method. A class that is not in use has every
//   fast path closed, so its `overridden` may lag behind until it comes into use.
#pragma once

#include "abi/metadata.h"

/// Recomputes a class and its metaclass from their own methods and their superclasses' flags.
void class_update_fast_paths_locked(Class cls);

/// The same for the classes that a change to a method of `changed` may affect. A null selector
/// stands for all.
void class_update_fast_paths_below_locked(Class changed, SEL selector);

/// Opens the fast paths that the class's state now allows.
void class_publish_fast_paths_locked(Class cls);

/// Whether nothing could tell if an instance were never counted or deallocated, but for its
/// destructors. Any change to that empties the sites that watch -dealloc.
bool class_has_plain_dealloc_locked(Class cls);

/// object_setClass for a class. Closes the fast paths that took a metaclass to have one instance.
Class class_exchange_isa(Class cls, Class metaclass);

bool class_admit_first_owner(Class cls);

/// Whether an instance's word may have an owner. Asking commits the class: if it overrides retain
/// or release later, ownership ends for the whole process.
FAST_PATH bool class_admits_owner(Class cls) {
  if (unlikely(load_relaxed(&cls->overridden) & CUSTOM_RR))
    return false;
  return likely(class_has(cls, CLASS_HAD_OWNED_INSTANCES)) || class_admit_first_owner(cls);
}
