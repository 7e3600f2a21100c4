// What objects of one size leave free serves the next size, however many of them survive.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %cc -O2 %s -o %t && %t
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { PHASE_BYTES = 12 << 20, SMALLEST = 64 };

static void run_phases(long survivor_interval) {
  static id objects[PHASE_BYTES / SMALLEST];
  memset(objects, 0, sizeof objects);
  long before = resident_bytes(), surviving_bytes = 0;
  for (long size = SMALLEST; size < 400; size += 48) {
    long count = PHASE_BYTES / size;
    for (long i = 0; i < count; i++) {
      long other = random() % (i + 1);
      objects[i] = objects[other];
      objects[other] = class_createInstance([NSObject class], size - 16);
    }
    CHECK_LT(resident_bytes() - before, (PHASE_BYTES + surviving_bytes) * 5 / 4 + (2 << 20));
    for (long i = 0; i < count; i++)
      if (survivor_interval && i % survivor_interval == 0)
        surviving_bytes += size;
      else
        [objects[i] release];
  }
}

static void none_survive(void) { run_phases(0); }
static void few_survive(void) { run_phases(1000); }
static void some_on_every_page(void) { run_phases(40); }

RUN_CASES(CASE(none_survive), CASE(few_survive), CASE(some_on_every_page))
