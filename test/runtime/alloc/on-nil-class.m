// Every spelling of allocation gives nil for a Nil class, and evaluates the receiver once.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int lookups;
NOINLINE static Class absent(void) {
  lookups++;
  return objc_getClass("NobodyDefinesThis");
}

int main(void) {
  CHECK([absent() alloc] == nil);
  CHECK([absent() allocWithZone:NULL] == nil);
  CHECK([[absent() alloc] init] == nil);
  CHECK([absent() new] == nil);
  CHECK(lookups == 4);
  return 0;
}
