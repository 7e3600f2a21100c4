// The same numbers on every run. The program defines SEED.
#pragma once

#include <stdint.h>

/// A number below `bound`.
static inline unsigned pick(unsigned bound) {
  static uint64_t state = SEED;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(state >> 33) % bound;
}
