// Racing stores, moves and last releases leave each weak variable listed with exactly the object
// that it holds: it is cleared when that object dies, and never written once it is given up.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdatomic.h>

enum { THREADS = 3, ROUNDS = 10000, MOST_WATCHERS = 12, ALIVE = 0x600DF00D };
static id shared;
static atomic_long deallocs;

@interface Target : NSObject {
@public
  long state;
}
@end
@implementation Target
- (void)dealloc {
  state = 0;
  deallocs++;
  [super dealloc];
}
@end

static Target *make_target(void) {
  Target *target = [Target new];
  target->state = ALIVE;
  return target;
}

static Target *load(id *variable) {
  Target *target = objc_loadWeakRetained(variable);
  CHECK(!target || target->state == ALIVE);
  return target;
}

static void store_repeatedly(long me) {
  for (long i = 0; i < ROUNDS; i++) {
    Target *mine = make_target(), *theirs = load(&shared);
    id values[] = {mine, mine, theirs, theirs, nil, nil, mine};
    for (long step = 0; step <= (i + me) % (long)COUNT_OF(values); step++)
      CHECK(objc_storeWeak(&shared, values[step]) == values[step]);
    [theirs release];
    [mine release];
  }
}

static void watch_and_move(long me) {
  for (long i = 0; i < ROUNDS; i++) {
    Target *mine = make_target();
    objc_storeWeak(&shared, mine);
    dawdle(i % 50);
    id from[MOST_WATCHERS], to[MOST_WATCHERS], given_up[MOST_WATCHERS];
    long count = 1 + (i + me) % MOST_WATCHERS;
    for (long each = 0; each < count; each++)
      objc_copyWeak(&from[each], &shared);
    for (long each = 0; each < count; each++) {
      id held = __atomic_load_n((void **)&from[each], __ATOMIC_RELAXED);
      objc_moveWeak(&to[each], &from[each]);
      CHECK(!from[each]);
      // A listing that was left behind would clear this.
      from[each] = given_up[each] = held;
    }
    [mine release];
    for (long each = 0; each < count; each++) {
      [load(&to[each]) release];
      objc_destroyWeak(&to[each]);
      CHECK(from[each] == given_up[each]);
    }
  }
}

static void race(void (*body)(long)) {
  run_threads(THREADS, body);
  CHECK_EQ(deallocs, THREADS * ROUNDS);
  CHECK(!shared);
}

static void stores(void) { race(store_repeatedly); }
static void moves(void) { race(watch_and_move); }

RUN_CASES(CASE(stores), CASE(moves))
