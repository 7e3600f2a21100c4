// Hashing and comparing names. They are short, so a call into libc would cost more than the work.
#pragma once

#include "base/compiler.h"

#include <string.h>

/// The high bits are the good ones.
FAST_PATH uint64_t hash_text(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++)
    hash = hash * 33 + (unsigned char)*text;
  return hash_address((const void *)hash);
}

/// Most comparisons are with the very same string, or fail at the first character.
FAST_PATH bool is_same_text(const char *first, const char *second) {
  return first == second || (*first == *second && strcmp(first, second) == 0);
}
