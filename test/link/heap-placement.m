// The object heap has room to grow however the program is linked, and with fixed addresses too.
// UNSUPPORTED: sanitized-runtime
// RUN: for kind in -static -static-pie -no-pie -pie; do \
// RUN:   %cc -O2 $kind %s -o %t && %run %t %if native %{ && %t fixed %} || exit 1; done
#import <objc/NSObject.h>

#include "check.h"

#include <sys/personality.h>

int main(int argc, char **argv) {
  CHECK_EQ(errno, 0);
  // A container may refuse.
  if (argc > 1 && personality(ADDR_NO_RANDOMIZE) != -1)
    execl(argv[0], argv[0], NULL);
  // Only the heap puts objects this close together.
  enum { COUNT = 1000000, SLOT_SIZE = 16 };
  long adjacent = 0;
  for (long i = 0, previous = 0; i < COUNT; i++) {
    long address = (long)[NSObject new];
    adjacent += address - previous == SLOT_SIZE;
    previous = address;
  }
  CHECK_LT(COUNT - adjacent, COUNT / 100);
}
