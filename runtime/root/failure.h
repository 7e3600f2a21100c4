// How the root library gives up. The runtime's own reporting is not exported.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define ROOT_FATAL(format, ...) (fprintf(stderr, "objc: " format "\n", ##__VA_ARGS__), abort())

static inline void *checked(void *memory) {
  if (!memory)
    ROOT_FATAL("out of memory for a string");
  return memory;
}
