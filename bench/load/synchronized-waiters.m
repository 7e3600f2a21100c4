// 300 threads share one @synchronized object, whose holder sometimes blocks, as on a write.
#include "../load.h"

static id lock;
static long entries;
static pthread_barrier_t start;

static void *enter_often(void *unused) {
  pthread_barrier_wait(&start);
  for (long i = 0; i < 80; i++) {
    @synchronized(lock) {
      if (++entries % 4 == 0)
        usleep(1);
    }
  }
  return unused;
}

static long run(long threads) {
  lock = [NSObject new];
  pthread_barrier_init(&start, NULL, threads);
  on_threads(threads, enter_often);
  return entries;
}

int main(void) { return measure(run, scaled(300)); }
