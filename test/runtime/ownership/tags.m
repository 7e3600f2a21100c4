// Objects outlive the threads that owned them, and there may be more threads than tags.
// The emulator cannot start a thread in the child of a threaded process.
// REQUIRES: native
// RUN: %cc -O2 %s -o %t && %t
#include "Inputs/Tracked.h"

enum { THREADS = 300, TAGS = 254 };

static Tracked *objects[THREADS];
static pthread_barrier_t all_made;
static long owned;

static void *make_and_share(void *argument) {
  long index = (long)argument;
  objects[index] = [Tracked new];
  __atomic_fetch_add(&owned, owner_of(objects[index]) != 0, __ATOMIC_RELAXED);
  pthread_barrier_wait(&all_made);
  for (long step = 0; step < 3; step++)
    count_up_and_down(objects[(index + step) % THREADS], 200);
  return NULL;
}

static void more_threads_than_tags(void) {
  pthread_t threads[THREADS];
  [[Tracked new] release];
  pthread_barrier_init(&all_made, NULL, THREADS);
  for (long i = 0; i < THREADS; i++)
    CHECK(pthread_create(&threads[i], NULL, make_and_share, (void *)i) == 0);
  for (long i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  CHECK_EQ(owned, TAGS - 1);
  for (long i = 0; i < THREADS; i++) {
    CHECK_EQ([objects[i] retainCount], 1);
    [objects[i] release];
  }
  CHECK_EQ(live, 0);
}

static void *make(void *place) {
  *(Tracked **)place = [Tracked new];
  return NULL;
}

static void count_orphans(long index) {
  [[Tracked new] release];
  for (long i = 0; i < THREADS; i++)
    count_up_and_down(objects[i], 50);
}

static void tag_passes_to_a_later_thread(void) {
  for (long i = 0; i < THREADS; i++) {
    on_another_thread(make, &objects[i]);
    CHECK(owner_of(objects[i]) && owner_of(objects[i]) == owner_of(objects[0]));
  }
  run_threads(3, count_orphans);
  for (long i = 0; i < THREADS; i++)
    [objects[i] release];
  CHECK_EQ(live, 0);
}

static pthread_key_t late_key;
static long late_rounds;

static void count_while_exiting(void *object) {
  [[Tracked new] release];
  count_up_and_down(object, 100);
  if (++late_rounds < 3)
    pthread_setspecific(late_key, object);
  else
    [(Tracked *)object release];
}

static void *leave_to_destructor(void *unused) {
  pthread_setspecific(late_key, [Tracked new]);
  return NULL;
}

static void counting_in_key_destructors(void) {
  pthread_key_create(&late_key, count_while_exiting);
  on_another_thread(leave_to_destructor, NULL);
  CHECK_EQ(late_rounds, 3);
  CHECK_EQ(live, 0);
}

static int is_forking = 1;

static void count_or_fork(long index) {
  objects[index] = [Tracked new];
  meet_at_gate();
  while (index && __atomic_load_n(&is_forking, __ATOMIC_RELAXED))
    count_up_and_down(objects[index], 10);
  for (long round = 0; !index && round < scaled(5); round++) {
    pid_t child = fork();
    if (child == 0) {
      // The first object's owner is still running here; the second's is gone.
      on_another_thread(count_once, objects[0]);
      count_up_and_down(objects[1], 10);
      _exit(owner_of(objects[0]) || owner_of(objects[1]));
    }
    int status;
    while (waitpid(child, &status, 0) != child) {
    }
    CHECK_EQ(status, 0);
  }
  __atomic_store_n(&is_forking, 0, __ATOMIC_RELAXED);
}

static void fork_while_an_owner_counts(void) { run_threads(2, count_or_fork); }

RUN_CASES(CASE(more_threads_than_tags), CASE(tag_passes_to_a_later_thread),
          CASE(counting_in_key_destructors), CASE(fork_while_an_owner_counts))
