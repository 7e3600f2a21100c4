// 300 threads each use and free about 60 KB of objects of each of 30 sizes, and then sleep.
#include "../load.h"

#include <semaphore.h>

static sem_t done;
static long made;

static void *work_then_sleep(void *unused) {
  for (long size = 32; size <= 32000; size += size / 5 + 8) {
    long count = 60000 / size + 1;
    id objects[count];
    for (long i = 0; i < count; i++)
      objects[i] = new_object_of_size([NSObject class], size);
    made += count;
  }
  sem_post(&done);
  return idle(unused);
}

static long run(long threads) {
  sem_init(&done, 0, 0);
  for (long i = 0; i < threads; i++) {
    start_thread(work_then_sleep, i);
    sem_wait(&done);
  }
  fprintf(stderr, "resident with no object alive: %.0f MB\n", resident_megabytes());
  return made;
}

int main(void) { return measure(run, scaled(300)); }
