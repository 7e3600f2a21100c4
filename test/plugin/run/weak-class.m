// Sends to a weakly imported class yield nil if the class is absent, and reach it if present.
// RUN: %cc -c %s -DCLASS -o %t.class.o
// RUN: %cc %s -o %t.absent && %run %t.absent
// RUN: %cc -O2 %s %t.class.o -o %t.present && %run %t.present present
#include "check.h"
#include <objc/NSObject.h>

__attribute__((weak_import))
@interface Optional : NSObject
@end

#ifdef CLASS
id make_early(void) { return [Optional new]; }
@implementation Optional
@end
#else
int main(int argc, char **argv) {
  const int present = argc > 1;
  CHECK_EQ([Optional superclass] != Nil, present);
  CHECK_EQ([Optional class] != Nil, present);
  id object = [[Optional alloc] init];
  CHECK_EQ(object != nil, present);
  [object release];
}
#endif
