// Memory goes back to the system after a burst, and threads that come and go leave none behind.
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
  CHECK_LT(resident_bytes() - before, grown / 5);
}

static void burst_on_one_thread(void) { burst(NO); }
static void burst_released_by_another(void) { burst(YES); }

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

RUN_CASES(CASE(burst_on_one_thread), CASE(burst_released_by_another), CASE(thread_churn))
