// 100,000 weak references, to one object or to one each, load their object while it lives and nil
// afterwards.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

static void expect(id *slot, id object) {
  id loaded = objc_loadWeakRetained(slot);
  CHECK(loaded == object);
  objc_release(loaded);
}

static void to_one_object(void) {
  long n = scaled(100000);
  id *slots = malloc(n * sizeof(id)), object = [NSObject new];
  CHECK(slots);
  for (long i = 0; i < n; i++)
    objc_initWeak(&slots[i], object);
  for (long i = 0; i < n; i++)
    expect(&slots[i], object);
  // The slots that are given up must never be written again.
  for (long i = 0; i < n; i += 2) {
    objc_destroyWeak(&slots[i]);
    slots[i] = object;
  }
  [object release];
  for (long i = 0; i < n; i += 2)
    CHECK(slots[i] == object);
  for (long i = 1; i < n; i += 2) {
    expect(&slots[i], nil);
    objc_destroyWeak(&slots[i]);
  }
  free(slots);
}

static void to_many_objects(void) {
  long n = scaled(100000);
  id *slots = malloc(n * sizeof(id)), *objects = malloc(n * sizeof(id));
  CHECK(slots && objects);
  for (long i = 0; i < n; i++)
    objc_initWeak(&slots[i], objects[i] = [NSObject new]);
  for (long i = 0; i < n; i += 2) {
    [objects[i] release];
    objects[i] = nil;
  }
  for (long i = 0; i < n; i++)
    expect(&slots[i], objects[i]);
  for (long i = 0; i < n; i++)
    [objects[i] release];
  for (long i = 0; i < n; i++) {
    expect(&slots[i], nil);
    objc_destroyWeak(&slots[i]);
  }
  free(slots);
  free(objects);
}

RUN_CASES(CASE(to_one_object), CASE(to_many_objects))
