// Times one workload and prints "CHECKSUM SECONDS".
#pragma once
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifndef HARNESS_CLOCK
#define HARNESS_CLOCK CLOCK_MONOTONIC
#endif

static inline double now(void) {
  struct timespec time;
  clock_gettime(HARNESS_CLOCK, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static inline long next_random_below(unsigned long *state, long limit) {
  *state = *state * 6364136223846793005UL + 1442695040888963407UL;
  return (long)((*state >> 33) * (unsigned long)limit >> 31);
}

// A fixed sequence, so that every side does the same work.
static inline long random_below(long limit) {
  static unsigned long state = 1;
  return next_random_below(&state, limit);
}

static void *idle(void *unused) {
  pause();
  return unused;
}

// An idle thread is started first: applications have threads, so single-thread shortcuts must not
// count.
static inline int measure(long (*workload)(long), long size) {
  // A profile is trained on another size, and on other numbers.
  if (getenv("TRAINING"))
    size = size / 2 + random_below(size / 8 + 1);
  pthread_t thread;
  pthread_create(&thread, NULL, idle, NULL);
  double start = now();
  long checksum;
  @autoreleasepool {
    checksum = workload(size);
  }
  printf("%ld %.6f\n", checksum, now() - start);
  return 0;
}
