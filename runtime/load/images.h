// The executable and the shared objects that hold Objective-C code.
//
// Locking: class_lock guards the lists of images and of listeners. No listener runs under it.
#pragma once

#include "base/compiler.h"

struct image {
  uintptr_t start, end; ///< The ELF header is at the start.
  const char *path;     ///< Empty for the executable; null if there is no such image.
};

static inline bool image_holds(struct image image, const void *address) {
  return (uintptr_t)address >= image.start && (uintptr_t)address < image.end;
}

struct image image_holding(const void *address);

/// Unlike an image's own `path`, this names the executable too.
const char *path_of_image_holding(const void *address);

/// Keeps dlclose from unmapping the image: the runtime points into it for good.
void image_pin(struct image image);

/// Records the image that holds `address`, which has just been loaded, and tells the listeners.
void image_announce(const void *address);
