// 400 MB of objects are freed down to 200. The argument is how many seconds to sleep then, while
// the kernel may build huge pages around the survivors.
#include "../load.h"

enum { SIZE = 64, SURVIVORS = 200 };

static long run(long bytes) {
  static id survivors[SURVIVORS];
  long count = bytes / SIZE;
  __strong id *objects = new_array(count);
  for (long i = 0; i < count; i++)
    objects[i] = new_object_of_size([NSObject class], SIZE);
  for (long i = 0; i < SURVIVORS; i++)
    survivors[i] = objects[count / SURVIVORS * i];
  for (long i = 0; i < count; i++)
    objects[i] = nil;
  free(objects);
  fprintf(stderr, "resident after the burst: %.0f MB\n", resident_megabytes());
  return count + (survivors[0] != nil);
}

int main(int argc, char **argv) {
  int status = measure(run, scaled(400000000));
  if (argc > 1) {
    sleep(strtoul(argv[1], NULL, 10));
    fprintf(stderr, "resident after the sleep: %.0f MB\n", resident_megabytes());
  }
  return status;
}
