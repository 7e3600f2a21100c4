// Ten phases each make 100 MB of objects of one size and free them in shuffled order, as a hash
// table would. One object in SURVIVOR_INTERVAL outlives its phase, or none if that is 0.
#pragma once
#include "load.h"

static long run_phases(long bytes) {
  __strong id *objects = new_array(bytes / 32);
  long total = 0;
  for (long size = 32; size <= 176; size += 16) {
    long count = bytes / size, next_survivor = SURVIVOR_INTERVAL ? 0 : count;
    for (long i = 0; i < count; i++) {
      long other = random_below(i + 1);
      objects[i] = objects[other];
      objects[other] = new_object_of_size([NSObject class], size);
    }
    for (long i = 0; i < count; i++) {
      if (i == next_survivor) {
        (void)(__bridge_retained void *)objects[i];
        next_survivor += SURVIVOR_INTERVAL;
      }
      objects[i] = nil;
    }
    total += count;
  }
  fprintf(stderr, "resident at the end: %.0f MB\n", resident_megabytes());
  free(objects);
  return total;
}

int main(void) { return measure(run_phases, scaled(100000000)); }
