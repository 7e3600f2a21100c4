// Selectors of one name are equal in C and C++ too, and when the headers are precompiled.
// RUN: %cc -O2 -DPROGRAM %s -o %t && %run %t
// RUN: %cxx -x c++ -DPROGRAM %s -o %t && %run %t
// RUN: %cc -x c-header %s -o %t.pch
// RUN: %cc -include-pch %t.pch -DPROGRAM %s -o %t && %run %t
#ifndef HAS_HEADER
#define HAS_HEADER
#include <objc/runtime.h>

static inline int same(SEL a, SEL b) { return a == b; }
#endif

#ifdef PROGRAM
#include "check.h"

int main(void) {
  SEL plain = sel_registerName("ping"), typed = sel_registerTypedName_np("ping", "v@:");
  CHECK(plain == typed && same(plain, typed) && (void *)plain == (void *)typed);
  CHECK(!same(typed, sel_registerName("pong")));
  CHECK_STR(sel_getType_np(typed), "v@:");
}
#endif
