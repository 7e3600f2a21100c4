// C++ ivars are built base first and destroyed in reverse, also across a class that has none.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static char trace[16];
static void note(char c) { trace[strlen(trace)] = c; }

template <char Letter> struct Noisy {
  Noisy() { note(Letter); }
  ~Noisy() { note(Letter - 'A' + 'a'); }
};

@interface Bottom : NSObject {
  Noisy<'B'> b;
}
@end
@interface Gap : Bottom
@end
@interface Top : Gap {
  Noisy<'T'> t;
}
@end
@interface Bare : Top
@end
@implementation Bottom
@end
@implementation Gap
@end
@implementation Top
@end
@implementation Bare
@end

int main(void) {
  for (int i = 0; i < 8; i++) {
    memset(trace, 0, sizeof trace);
    id object = i % 4 == 0   ? [[Bare alloc] init]
                : i % 4 == 1 ? [Bare allocWithZone:NULL]
                : i % 4 == 2 ? [Bare new]
                             : class_createInstance([Bare class], 0);
    CHECK(strcmp(trace, "BT") == 0);
    [object release];
    CHECK(strcmp(trace, "BTtb") == 0);
  }
  return 0;
}
