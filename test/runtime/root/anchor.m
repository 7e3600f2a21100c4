// Including the header keeps the root library, though the program names none of its classes.
// RUN: %check_program -Wl,--gc-sections
// RUN: %cc -O2 -fuse-ld=lld -Wl,--gc-sections %s -o %t && %run %t
#include "check.h"

#include <objc/NSObject.h>

int main(int argc, char **argv) {
  int (^block)(void) = [^{
    return argc;
  } copy];
  CHECK_EQ(block(), 1);
  CHECK([block isKindOfClass:objc_getClass("NSObject")]);
  [block release];
  CHECK_EQ([@"tiny" length], 4);
  return 0;
}
