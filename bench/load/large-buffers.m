// Four threads each keep 500 buffers of up to 64 KB, most of them small, and replace them at
// random.
#include "../load.h"

enum { WORKERS = 4, BUFFERS = 500 };

static long replacements_each;

static void *work(void *index) {
  id buffers[BUFFERS];
  unsigned long random = (long)index;
  long bytes = 0;
  for (long i = 0; i < replacements_each; i++) {
    long least = 256L << next_random_below(&random, 8),
         size = least + next_random_below(&random, least);
    id buffer = buffers[next_random_below(&random, BUFFERS)] =
        new_object_of_size([NSObject class], size);
    for (long offset = 0; offset < size - 32; offset += 1024)
      ((char *)object_getIndexedIvars(buffer))[offset] = 1;
    bytes += size;
  }
  return (void *)bytes;
}

static long run(long replacements) {
  replacements_each = replacements / WORKERS;
  return on_threads(WORKERS, work);
}

int main(void) { return measure(run, scaled(1000000)); }
