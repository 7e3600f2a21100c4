// Locking many short-lived objects with @synchronized uses a bounded amount of memory.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

int main(void) {
  long before = resident_bytes();
  for (int i = 0; i < 100000; i++) {
    id object = [NSObject new];
    @synchronized(object) {
      @synchronized(object) {
      }
    }
    [object release];
  }
  CHECK_LT(resident_bytes() - before, 1024 * 1024);
  return 0;
}
