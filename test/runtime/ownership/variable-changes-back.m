// A weak load that is held up after reading its variable must not take what now lies before the
// object's address for its count word, even if the variable then holds that address again.
//
// Page faults hold the load up, while another thread reuses the memory.
//
// REQUIRES: native
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>
#include <sys/mman.h>

enum { MOST_TRIES = 100000 };

/// As large as a record of the side table, so that the two take turns in one slot.
@interface Item : NSObject {
  long payload[8];
}
@end
@implementation Item
@end

static id *variable, object;
static volatile id latest; ///< Or the compiler could assume that a new object has a new address.
static uint8_t loader_id;
static sem_t go, done;
static volatile int faults;

static uint64_t *word_of(id item) { return (uint64_t *)item - 1; }

static void protect(const void *address, int access) {
  uintptr_t page = sysconf(_SC_PAGESIZE);
  CHECK(mprotect((void *)((uintptr_t)address & -page), page, access) == 0);
}

static void let_other_thread_run(void) {
  sem_post(&go);
  take(&done);
}

static void wait_for_loader(void) {
  sem_post(&done);
  take(&go);
}

static void hold_up(int signal) {
  protect(word_of(object), PROT_READ | PROT_WRITE);
  protect(variable, PROT_READ | PROT_WRITE);
  faults++;
  let_other_thread_run();
}

static void clear_and_free(void) {
  objc_storeWeak(variable, nil);
  [object release];
}

static void hold_up_again(void) {
  protect(variable, PROT_NONE);
  wait_for_loader();
}

static void store_object_at_same_address(void) {
  for (int tries = 0; (latest = [Item new]) != object; tries++)
    CHECK_LT(tries, MOST_TRIES);
  objc_storeWeak(variable, object);
  sem_post(&done);
}

static void *reuse_for_record(void *unused) {
  object = [Item new];
  objc_initWeak(variable, object);
  wait_for_loader();
  clear_and_free();
  // A record names its address by the negative, whose low byte is then the loader's.
  id key = (id)(0x10000 - (uintptr_t)loader_id);
  objc_sync_enter(key);
  hold_up_again();
  objc_sync_exit(key);
  store_object_at_same_address();
  return unused;
}

static id *others;
static int other_count;

static void release_others(void) {
  while (other_count)
    [others[--other_count] release];
}

static void *reuse_for_other_size(void *unused) {
  enum { NEIGHBOURS = 20000, WORDS = 100 };
  others = calloc(MOST_TRIES, sizeof(id));
  for (int i = 0; i < NEIGHBOURS; i++)
    *(i == NEIGHBOURS / 2 ? &object : &others[other_count++]) = [Item new];
  objc_initWeak(variable, object);
  wait_for_loader();
  clear_and_free();
  release_others();
  uint64_t forged = (uint64_t)1 << 40 | loader_id;
  while (*word_of(object) != forged) {
    CHECK_LT(other_count, MOST_TRIES);
    id large = others[other_count++] =
        class_createInstance([NSObject class], WORDS * sizeof forged);
    for (int i = 0; i < WORDS; i++)
      ((uint64_t *)object_getIndexedIvars(large))[i] = forged;
  }
  hold_up_again();
  release_others();
  store_object_at_same_address();
  return unused;
}

static void load_during(void *(*reuse_memory)(void *)) {
  loader_id = (uint8_t)*word_of([Item new]);
  variable = mmap(NULL, sizeof(id), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sem_init(&go, 0, 0);
  sem_init(&done, 0, 0);
  pthread_t thread;
  pthread_create(&thread, NULL, reuse_memory, NULL);
  take(&done);
  objc_release(objc_retain(object)); // Shows this thread the heap as it now stands.

  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = hold_up}, NULL);
  protect(word_of(object), PROT_NONE);
  id loaded = objc_loadWeakRetained(variable);
  CHECK_EQ(faults, 2);
  pthread_join(thread, NULL);
  CHECK(loaded == object);
  CHECK_EQ([object retainCount], 2);
}

static void side_record(void) { load_during(reuse_for_record); }
static void object_of_other_size(void) { load_during(reuse_for_other_size); }

RUN_CASES(CASE(side_record), CASE(object_of_other_size))
