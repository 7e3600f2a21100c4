// The executable and the shared objects that hold Objective-C code, and the classes in each.
//
// Locking: class_lock guards the lists of images and of listeners. No listener runs under it.
#pragma once

/// Keeps dlclose from unmapping the image that holds `address`: the runtime points into it for
/// good.
void image_pin(const void *address);

/// Records the image that holds `address`, which has just been loaded, and tells the listeners.
void image_announce(const void *address);
