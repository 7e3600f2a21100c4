// The C++ library arrives by dlopen, privately, after exceptions have been thrown without it.
// RUN: %cxx -O1 -shared -fPIC %S/Inputs/cxx_frames.cpp %S/Inputs/mixed_frames.mm -o %t.so
// RUN: %cc -O2 %s -o %t && %run %t %t.so
#include "Inputs/problems.h"

#include <dlfcn.h>

typedef void (*body)(void);

static void fail_through_finally(void) {
  @try {
    fail(@"thrown");
  } @finally {
  }
}

int main(int argc, char **argv) {
  CHECK_THROWS(@"thrown", fail_through_finally());
  void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  CHECK(library != NULL);
  int (*cxx_swallow)(body) = dlsym(library, "cxx_swallow");
  void (*cxx_rethrow)(body) = dlsym(library, "cxx_rethrow");
  id (*mixed_catch)(body) = dlsym(library, "mixed_catch");

  CHECK_EQ(cxx_swallow(fail_through_finally), 1);
  CHECK_THROWS(@"thrown", cxx_rethrow(fail_through_finally));
  CHECK(mixed_catch(fail_through_finally) == @"thrown");
  CHECK_EQ(cxx_swallow(fail_through_finally), 1);
  return 0;
}
