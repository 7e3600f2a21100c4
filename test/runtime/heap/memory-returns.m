// Memory goes back to the system after a burst, idle threads keep little, and threads that come
// and go leave none behind.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %cc -O2 %s -o %t && %t
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>

@interface Link : NSObject {
@public
  Link *next;
}
@end
@implementation Link
@end

static Link *make_chain(long length) {
  Link *chain = nil;
  while (length--) {
    Link *link = [Link new];
    link->next = chain;
    chain = link;
  }
  return chain;
}

static void *release_chain(void *first) {
  for (Link *link = first, *next; link; link = next) {
    next = link->next;
    [link release];
  }
  return NULL;
}

static void *on_a_thread(void *(*body)(void *), void *argument) {
  pthread_t thread;
  void *result;
  CHECK(pthread_create(&thread, NULL, body, argument) == 0 && pthread_join(thread, &result) == 0);
  return result;
}

static void burst(BOOL released_elsewhere) {
  long before = resident_bytes();
  Link *chain = make_chain(10000000);
  long grown = resident_bytes() - before;
  if (released_elsewhere)
    on_a_thread(release_chain, chain);
  else
    release_chain(chain);
  CHECK_LT(resident_bytes() - before, grown / 16);
}

static void burst_on_one_thread(void) { burst(NO); }
static void burst_released_by_another(void) { burst(YES); }

static BOOL may_get_huge_page(void *address) {
  FILE *mappings = fopen("/proc/self/smaps", "r");
  BOOL is_its_mapping = NO, is_advised = NO;
  for (char line[4096], *rest; fgets(line, sizeof line, mappings);) {
    uintptr_t start = strtoul(line, &rest, 16);
    if (*rest == '-')
      is_its_mapping =
          start <= (uintptr_t)address && (uintptr_t)address < strtoul(rest + 1, NULL, 16);
    else if (is_its_mapping && !strncmp(line, "VmFlags:", 8))
      is_advised = strstr(line, " hg") != NULL;
  }
  fclose(mappings);
  return is_advised;
}

// Each survivor keeps its own page and its slab's first, and no huge page may grow back around it.
static void burst_with_survivors(void) {
  enum { SURVIVORS = 100, APART = 50000 };
  Link *chains[SURVIVORS], *survivors[SURVIVORS];
  long before = resident_bytes();
  for (int i = 0; i < SURVIVORS; i++) {
    chains[i] = make_chain(APART);
    survivors[i] = [Link new];
  }
  BOOL has_huge_pages = may_get_huge_page(survivors[SURVIVORS / 2]);
  for (int i = 0; i < SURVIVORS; i++)
    release_chain(chains[i]);
  CHECK_LT(resident_bytes() - before, (8 << 20) + 2 * SURVIVORS * sysconf(_SC_PAGESIZE));
  CHECK(!may_get_huge_page(survivors[SURVIVORS / 2]));
  make_chain(SURVIVORS * APART);
  CHECK_EQ(may_get_huge_page(survivors[SURVIVORS / 2]), has_huge_pages);
}

static sem_t has_worked;

static void *work_then_sleep(void *unused) {
  for (long size = 16; size < 32000; size += size / 5 + 8) {
    Link *chain = nil;
    for (long bytes = 0; bytes < 60000; bytes += size) {
      Link *link = class_createInstance([Link class], size);
      link->next = chain;
      chain = link;
    }
    release_chain(chain);
  }
  @autoreleasepool {
    for (int i = 0; i < 20000; i++)
      [[Link new] autorelease];
  }
  sem_post(&has_worked);
  pause();
  return unused;
}

static void idle_threads(void) {
  enum { THREADS = 200 };
  pthread_attr_t no_huge_stack;
  pthread_attr_init(&no_huge_stack);
  pthread_attr_setstacksize(&no_huge_stack, 256 << 10);
  sem_init(&has_worked, 0, 0);
  long before = resident_bytes();
  for (int i = 0; i < THREADS; i++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, &no_huge_stack, work_then_sleep, NULL) == 0);
    take(&has_worked);
  }
  CHECK_LT((resident_bytes() - before) / THREADS, 128 * 1024 + 4 * sysconf(_SC_PAGESIZE));
}

/// Leaves objects in a pool that it never pops, and others for the main thread.
static void *brief_life(void *unused) {
  for (int size = 0; size < 2000; size += 100)
    objc_autorelease(class_createInstance([Link class], size));
  release_chain(make_chain(200));
  return make_chain(200);
}

static void thread_churn(void) {
  enum { WARM_UP = 300 };
  long before = 0;
  for (long i = 0; i < WARM_UP + scaled(1500); i++) {
    if (i == WARM_UP)
      before = resident_bytes();
    release_chain(on_a_thread(brief_life, NULL));
  }
  CHECK_LT(resident_bytes() - before, 256 * 1024);
}

RUN_CASES(CASE(burst_on_one_thread), CASE(burst_released_by_another), CASE(burst_with_survivors),
          CASE(idle_threads), CASE(thread_churn))
