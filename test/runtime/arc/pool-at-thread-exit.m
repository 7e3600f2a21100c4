// What a thread autoreleases in any round of its key destructors is released, also if it has not
// used a pool before.
//
// RUN: %check_program
#include "check.h"
#include <limits.h>
#include <objc/NSObject.h>

static pthread_key_t key;
static long first_round, live;

@interface Late : NSObject
@end
@implementation Late
- (void)dealloc {
  live--;
  [super dealloc];
}
@end

static void destroy(void *round) {
  if ((long)round >= first_round) {
    live++;
    [[Late new] autorelease];
  }
  // ThreadSanitizer has let go of the thread by the last round.
  if ((long)round < PTHREAD_DESTRUCTOR_ITERATIONS - __has_feature(thread_sanitizer))
    pthread_setspecific(key, (char *)round + 1);
}

static void *set_key(void *unused) {
  pthread_setspecific(key, (void *)1);
  return NULL;
}

int main(void) {
  CHECK(pthread_key_create(&key, destroy) == 0);
  for (first_round = 1; first_round <= PTHREAD_DESTRUCTOR_ITERATIONS; first_round++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, set_key, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK_EQ(live, 0);
  }
  return 0;
}
