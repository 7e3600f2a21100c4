// 300 threads, one after another, each do the including file's work and then sleep.
#pragma once
#include "load.h"

#include <semaphore.h>

static long work(void);

static sem_t has_worked;
static long checksum;

static void *work_then_sleep(void *unused) {
  checksum += work();
  sem_post(&has_worked);
  return idle(unused);
}

static long start_sleepers(long count) {
  sem_init(&has_worked, 0, 0);
  for (long i = 0; i < count; i++) {
    start_thread(work_then_sleep, i);
    sem_wait(&has_worked);
  }
  fprintf(stderr, "resident with no object alive: %.0f MB\n", resident_megabytes());
  return checksum;
}

int main(void) { return measure(start_sleepers, scaled(300)); }
