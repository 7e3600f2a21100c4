// A thread that first uses the heap in its last round of key destructors leaves nothing behind that
// points to its storage, whatever the number of that key.
// The sanitizers are done with a thread by then.
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
#include "Inputs/Tracked.h"

#include <limits.h>
#include <sys/mman.h>

static pthread_key_t key;
static Tracked *small, *large;

static void wait_for_last_round(void *round) {
  if ((long)round < PTHREAD_DESTRUCTOR_ITERATIONS) {
    pthread_setspecific(key, (char *)round + 1);
    return;
  }
  small = [Tracked new];
  [[class_createInstance([Tracked class], 1000) init] release];
  large = [class_createInstance([Tracked class], 1000) init];
}

static void *set_key(void *unused) {
  pthread_setspecific(key, (void *)1);
  return NULL;
}

static void run_on_own_stack(void) {
  enum { SIZE = 1 << 20 };
  void *stack = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  CHECK(pthread_attr_setstack(&attributes, stack, SIZE) == 0);
  pthread_t thread;
  CHECK(pthread_create(&thread, &attributes, set_key, NULL) == 0);
  pthread_join(thread, NULL);
  CHECK(mprotect(stack, SIZE, PROT_NONE) == 0);
}

int main(void) {
  for (int keys = 0; keys < 100; keys++) {
    CHECK(pthread_key_create(&key, wait_for_last_round) == 0);
    run_on_own_stack();
    count_up_and_down(small, 1);
    [small release];
    [large release];
    CHECK_EQ(live, 0);
  }
}
