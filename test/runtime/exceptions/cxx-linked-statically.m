// The only C++ library is a copy inside a shared object that arrives by dlopen.
// UNSUPPORTED: sanitized-runtime
// DEFINE: %{library} = %cxx -O1 -shared -fPIC -static-libstdc++ %S/Inputs/mixed_frames.mm
// RUN: %{library} -o %t.so && %{library} -Wl,--exclude-libs,libstdc++.a -o %t.hidden.so
// RUN: %cc -O2 %s -o %t && %run %t %t.so %t.hidden.so
#include "Inputs/problems.h"

#include <dlfcn.h>

static void *find(const char *path, const char *name) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  CHECK(library != NULL);
  return dlsym(library, name);
}

static int catch_int_in(const char *path) {
  return ((int (*)(int))find(path, "mixed_catch_int"))(7);
}

static void fail_with_text(void) { fail(@"thrown"); }

int main(int argc, char **argv) {
  CHECK_ABORTS("whose C++ library is hidden", catch_int_in(argv[2]));
  id (*mixed_catch)(void (*)(void)) = find(argv[1], "mixed_catch");
  CHECK(mixed_catch(fail_with_text) == @"thrown");
  CHECK_EQ(catch_int_in(argv[1]), 7);
  return 0;
}
