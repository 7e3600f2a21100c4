// A C pointer is no strong variable, even if its scope ends with a bridged cast that releases it.
// RUN: %check_optimised -fobjc-arc
// RUN: %check_optimised -fobjc-arc -fno-strict-aliasing
#include "Inputs/rounds.h"

static id owner;
static long freed;

@interface Token : NSObject
@end
@implementation Token
- (void)dealloc {
  freed++;
}
@end

static void *lend(void) { return (__bridge void *)(owner = [Token new]); }
static void *give(void) { return (__bridge_retained void *)[Token new]; }
static void drop_owner(void *unused) { owner = nil; }
static void take_back(void *given) { (void)(__bridge_transfer id)given; }
static void check_alive(id token) { CHECK(token && !freed); }

static void (*volatile use)(id) = check_alive;

#define DEFINE_USER(name, declaration, pointer)                                                    \
  static NOINLINE void name(void *(*get)(void), void (*let_go)(void *)) {                          \
    declaration;                                                                                   \
    pointer = get();                                                                               \
    {                                                                                              \
      id token = (__bridge id)pointer;                                                             \
      let_go(pointer);                                                                             \
      use(token);                                                                                  \
    }                                                                                              \
    pointer = NULL;                                                                                \
    (void)(__bridge_transfer id)pointer;                                                           \
  }

DEFINE_USER(through_variable, void *held, held)
DEFINE_USER(through_union, union { void *first; } held, held.first)

static void check_user(void (*volatile user)(void *(*)(void), void (*)(void *))) {
  freed = 0;
  user(lend, drop_owner);
  CHECK_EQ(freed, 1);
  freed = 0;
  user(give, take_back);
  CHECK_EQ(freed, 1);
}

int main(void) {
  check_user(through_variable);
  check_user(through_union);
}
