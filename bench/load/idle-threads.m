// 300 threads each use and free about 60 KB of objects of each of 30 sizes, and then sleep.
#include "../sleepers.h"

static long work(void) {
  long made = 0;
  for (long size = 32; size <= 32000; size += size / 5 + 8) {
    long count = 60000 / size + 1;
    id objects[count];
    for (long i = 0; i < count; i++)
      objects[i] = new_object_of_size([NSObject class], size);
    made += count;
  }
  return made;
}
