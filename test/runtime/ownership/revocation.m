// An object loses its owner to the first foreign count, and no count is lost on the way.
// RUN: %cc -O2 %s -o %t && %run %t
#include "Inputs/Tracked.h"

static void recover(void) {
  for (long tries = 0;; tries++) {
    Tracked *probe = [Tracked new];
    int owner = owner_of(probe);
    count_up_and_down(probe, 1000);
    [probe release];
    if (owner)
      return;
    CHECK_LT(tries, 100000);
  }
}

static void revoked_and_recovered(void) {
  Tracked *shared = [Tracked new], *kept = [Tracked new];
  int tag = owner_of(shared);
  CHECK(tag);
  on_another_thread(count_once, shared);
  CHECK_EQ(owner_of(shared), 0);
  CHECK_EQ(owner_of(kept), tag);
  Tracked *meanwhile = [Tracked new];
  CHECK_EQ(owner_of(meanwhile), 0);
  recover();
  CHECK_EQ(owner_of(shared), 0);
  on_another_thread(count_once, kept);
  CHECK_EQ(owner_of(kept), 0);
  [shared release], [kept release], [meanwhile release];
  CHECK_EQ(live, 0);
}

static void *offered;
static id weak;

static void *own_and_count(void *unused) {
  pin(0);
  Tracked *object = [Tracked new];
  CHECK(owner_of(object));
  __atomic_store_n(&offered, object, __ATOMIC_RELEASE);
  for (long turn = 0; __atomic_load_n(&offered, __ATOMIC_ACQUIRE); turn++) {
    count_up_and_down(object, 3);
    if (turn > 20000)
      nap(20);
  }
  CHECK_EQ([object retainCount], 1);
  [object release];
  return NULL;
}

static void *own_and_load_atomic(void *holder) {
  pin(0);
  Tracked *object = [Tracked new];
  ((Tracked *)holder).held = object;
  [object release];
  __atomic_store_n(&offered, holder, __ATOMIC_RELEASE);
  for (long turn = 0; object; turn++) {
    @autoreleasepool {
      object = ((Tracked *)holder).held;
      CHECK(!object || object->is_alive);
    }
    if (turn > 20000)
      nap(20);
  }
  return NULL;
}

static void *own_and_load_weak(void *unused) {
  pin(0);
  Tracked *object = [Tracked new];
  objc_storeWeak(&weak, object);
  __atomic_store_n(&offered, object, __ATOMIC_RELEASE);
  for (long turn = 0; (object = objc_loadWeakRetained(&weak)); turn++) {
    CHECK(object->is_alive);
    [object release];
    if (turn > 20000)
      nap(20);
  }
  return NULL;
}

// A new thread has a tag at once, so each round is a revocation of a running owner.
static void race(void *(*owner)(void *), void (*intrude)(Tracked *)) {
  Tracked *holder = [Tracked new];
  pin(1);
  for (long round = 0; round < scaled(40); round++) {
    pthread_t thread;
    offered = nil;
    CHECK(pthread_create(&thread, NULL, owner, holder) == 0);
    Tracked *object;
    for (long turn = 0; !(object = __atomic_load_n(&offered, __ATOMIC_ACQUIRE)); turn++)
      if (turn > 100000)
        nap(20);
    dawdle(round % 64);
    intrude(object);
    pthread_join(thread, NULL);
    CHECK_EQ(live, 1);
  }
  [holder release];
}

static void count_too(Tracked *object) {
  count_up_and_down(object, 500);
  __atomic_store_n(&offered, nil, __ATOMIC_RELEASE);
}
static void clear_property(Tracked *holder) { holder.held = nil; }
static void release_last(Tracked *object) { [object release]; }

static void while_the_owner_counts(void) { race(own_and_count, count_too); }
static void while_the_owner_loads_atomic(void) { race(own_and_load_atomic, clear_property); }
static void while_the_owner_loads_weak(void) { race(own_and_load_weak, release_last); }

static void *mailboxes[8];

static void pass_round(long index) {
  for (long turn = 0; turn < scaled(3000); turn++) {
    Tracked *mine = [Tracked new];
    Tracked *theirs = __atomic_exchange_n(&mailboxes[(index + turn) % COUNT_OF(mailboxes)],
                                          [mine retain], __ATOMIC_ACQ_REL);
    count_up_and_down(mine, 20);
    if (theirs)
      count_up_and_down(theirs, 3);
    [mine release], [theirs release];
  }
}

static void passed_round_many_threads(void) {
  run_threads(8, pass_round);
  for (size_t i = 0; i < COUNT_OF(mailboxes); i++)
    [(Tracked *)mailboxes[i] release];
  CHECK_EQ(live, 0);
}

RUN_CASES(CASE(revoked_and_recovered), CASE(while_the_owner_counts),
          CASE(while_the_owner_loads_atomic), CASE(while_the_owner_loads_weak),
          CASE(passed_round_many_threads))
