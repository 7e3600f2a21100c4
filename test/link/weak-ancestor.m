// The descendants of a weakly imported class are Nil if it is absent, and work if it is present.
// RUN: %enter_scratch
// RUN: %cc -DPART=1 -c %s -o optional.o
// RUN: %cc -DPART=2 -O0 -c %s -o child.o
// RUN: %cc -DPART=3 -O2 -c %s -o main.o
// RUN: %each_linker %cc main.o child.o
// RUN: %cc main.o child.o optional.o -o present && %run ./present present
// RUN: %cc -DPART=2 -O2 -shared -fPIC %s -o libchild.so
// RUN: %cc -DPART=3 -O0 %s ./libchild.so -o shared && %run ./shared
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

__attribute__((weak_import))
@interface Optional : NSObject {
@public
  int field;
}
- (int)value;
@end
@interface Child : Optional
@end
@interface Grandchild : Child
@end

#if PART == 1
@implementation Optional
- (int)value {
  return 1;
}
@end
#elif PART == 2
@compatibility_alias Alias Optional;

@implementation Child
- (int)value {
  return [super value] + field + 10;
}
@end
#else
static int loads;

@implementation Grandchild
+ (void)load {
  loads++;
}
@end

@implementation Child (Category)
+ (void)load {
  loads++;
}
- (int)inherited {
  return [super value];
}
@end

int main(int argc, char **argv) {
  const int present = argc > 1;
  CHECK_EQ(loads, 2 * present);
  CHECK_EQ(objc_getClass("Child") != Nil, present);
  CHECK_EQ(objc_getClass("Grandchild") != Nil, present);
  CHECK_EQ(objc_getClass("Alias") != Nil, present);
  for (int i = 0; i < 1000; i++) {
    CHECK_EQ([Child class] != Nil, present);
    CHECK_EQ([Grandchild superclass] != Nil, present);
    Grandchild *object = [[Grandchild alloc] init];
    CHECK([object value] == 11 * present && [object inherited] == present);
    [object release];
  }
}
#endif
