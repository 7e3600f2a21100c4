// Sends in C++ constructs run as often as written, and their results are released.
// RUN: %check_program -std=c++17 -fobjc-arc -fobjc-runtime=gnustep-2.0
#include "check.h"
#include <objc/NSObject.h>

static int made, live;

@interface Counted : NSObject
@end
@implementation Counted
- (instancetype)init {
  made++, live++;
  return self;
}
- (void)dealloc {
  live--;
}
@end

static int live_during(id = [[Counted alloc] init]) { return live; }

static void default_arguments() {
  CHECK_EQ(live_during(), 1);
  CHECK_EQ(live_during(), 1);
  CHECK_EQ(made, 2);
  CHECK_EQ(live, 0);
}

struct Holder {
  id object = [Counted new];
  Class kind = [object class];
};

static void member_initialisers() {
  auto *holders = new Holder[3];
  CHECK(holders[2].kind == [Counted class]);
  CHECK_EQ(live, 3);
  delete[] holders;
  CHECK_EQ(live, 0);
}

static int overload(Counted *) { return 1; }
static int overload(id) { return 2; }

// The first instance is generated before the second is made from the same nodes.
template <typename T> auto chosen() { return overload([Counted new]) * sizeof(T); }
template auto chosen<char>();

static void templates() {
  CHECK_EQ(chosen<char>(), 1);
  CHECK_EQ(chosen<short>(), 2);
  CHECK_EQ(overload(id([Counted new])), 2);
  CHECK_EQ(made, 3);
  CHECK_EQ(live, 0);
}

RUN_CASES(CASE(default_arguments), CASE(member_initialisers), CASE(templates))
