// What the programs in load/ share. They report processor time, because most of them wait.
// SCALE=10 in the environment gives each ten times the work.
#pragma once
#define HARNESS_CLOCK CLOCK_PROCESS_CPUTIME_ID
#include "harness.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

static inline long scaled(long size) {
  const char *scale = getenv("SCALE");
  return scale ? (long)((double)size * strtod(scale, NULL)) : size;
}

static inline double resident_megabytes(void) {
  long pages;
  FILE *file = fopen("/proc/self/statm", "r");
  if (!file || fscanf(file, "%*d %ld", &pages) != 1)
    abort();
  fclose(file);
  return (double)(pages * sysconf(_SC_PAGESIZE)) / (1 << 20);
}

static inline pthread_t start_thread(void *(*body)(void *), long index) {
  pthread_t thread;
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 256 << 10);
  if (pthread_create(&thread, &small_stack, body, (void *)index))
    abort();
  pthread_attr_destroy(&small_stack);
  return thread;
}

// Returns the sum of what they return.
static inline long on_threads(long count, void *(*body)(void *)) {
  pthread_t threads[count];
  for (long i = 0; i < count; i++)
    threads[i] = start_thread(body, i);
  long sum = 0;
  for (long i = 0; i < count; i++) {
    void *result;
    pthread_join(threads[i], &result);
    sum += (long)result;
  }
  return sum;
}

// With the count word that either runtime puts before it, it takes `size` bytes.
static inline id new_object_of_size(Class cls, long size) {
  return class_createInstance(cls, size - sizeof(long) - class_getInstanceSize(cls));
}

static inline __strong id *new_array(long count) {
  return (__strong id *)calloc(count, sizeof(id));
}

static inline void add_subclasses(Class parent, long count) {
  for (long i = 0; i < count; i++) {
    char name[32];
    snprintf(name, sizeof name, "Sub%ld", i);
    objc_registerClassPair(objc_allocateClassPair(parent, name, 0));
  }
}
