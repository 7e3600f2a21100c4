// A thread's first returned object is handed over like any other, though it has no pool yet.
// RUN: %check_program -fobjc-arc
#include "check.h"

#include <objc/NSObject.h>

static __weak id weak;

NOINLINE id make(void) { return [NSObject new]; }

int main(void) {
  {
    __attribute__((objc_precise_lifetime)) id object = make();
    weak = object;
  }
  CHECK(weak == nil);
  return 0;
}
