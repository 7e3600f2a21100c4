// A category in a library replaces an inlined method as soon as dlopen returns.
// RUN: %cc -O2 -fobjc-arc -w -shared -fPIC %s -o %t.so
// RUN: %check_optimised -fobjc-arc -rdynamic -DPATH='"%t.so"'
#include <dlfcn.h>

#include "Inputs/rounds.h"

@interface Theme : NSObject
- (long)margin;
@end

#ifdef PATH
@implementation Theme
- (long)margin {
  return 1;
}
@end

int main(void) {
  Theme *theme = [Theme new];
  EACH_ROUND {
    long before = [theme margin];
    if (round == ROUNDS / 2)
      CHECK(dlopen(PATH, RTLD_NOW));
    CHECK_EQ(before + [theme margin], 2 + (round >= ROUNDS / 2) + (round > ROUNDS / 2));
  }
}
#else
@implementation Theme (Roomy)
- (long)margin {
  return 2;
}
@end
#endif
