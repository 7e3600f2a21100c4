// Clang releases a consumed argument where the receiver is nil, which is not a release after the
// call: the callee takes that reference, so it keeps nothing alive for the caller.
// RUN: %check_optimised -fobjc-arc
#include "Inputs/rounds.h"

static int deaths;

// A method that only a protocol declares is not inlined.
@protocol Eating
- (void)swallow:(__attribute__((ns_consumed)) id)food;
@end

@interface Eater : NSObject <Eating>
@end
@implementation Eater
- (void)dealloc {
  deaths++;
}
- (void)swallow:(__attribute__((ns_consumed)) id)food {
}
@end

id pantry;

static NOINLINE void empty_pantry(void) { pantry = nil; }

static NOINLINE void feed(id<Eating> eater) {
  if (!eater)
    return;
  __unsafe_unretained id food = pantry;
  [eater swallow:food];
  __attribute__((objc_precise_lifetime)) id kept = food;
  empty_pantry();
  CHECK_EQ(deaths, 0);
}

int main(void) {
  Eater *volatile eater = [Eater new];
  EACH_ROUND {
    deaths = 0;
    pantry = [Eater new];
    feed(eater);
    CHECK_EQ(deaths, 1);
  }
}
