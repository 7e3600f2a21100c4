// Counts stay exact without the membarrier system call, whenever it is first refused.
// REQUIRES: native
// RUN: %cc -O2 %s -o %t && %t
#include "Inputs/Tracked.h"

#include "sandbox.h"

static Tracked *shared;

static void count_shared(long index) { count_up_and_down(shared, 50000); }

int main(int count, char **arguments) {
  shared = [Tracked new];
  if (count == 1) {
    CHECK(owner_of(shared));
    refuse_call(SYS_membarrier);
    run_threads(3, count_shared);
    CHECK(owner_of(shared) == 0 && [shared retainCount] == 1);
    execl(arguments[0], arguments[0], "filtered", NULL);
    FAIL("cannot run %s again", arguments[0]);
  }
  CHECK_EQ(owner_of(shared), 0);
  run_threads(3, count_shared);
  [shared release];
  CHECK_EQ(live, 0);
}
