// A weak variable keeps the tag that AArch64 allows in a pointer's top byte.
//
// REQUIRES: aarch64
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

int main(void) {
  static struct objc_object storage[2];
  for (uintptr_t tag = 0; tag < 256; tag++) {
    id object = objc_constructInstance([NSObject class], (void *)((uintptr_t)storage | tag << 56));
    id weak;
    CHECK(objc_initWeak(&weak, object) == object);
    CHECK(objc_loadWeakRetained(&weak) == object);
    [object release];
    objc_destructInstance(object);
    CHECK(!weak);
  }
}
