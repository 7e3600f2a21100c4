// Bit-field ivars overlap neither each other, nor their neighbours, nor a superclass's hidden
// ivars.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Base : NSObject
@end
@interface Flags : Base {
@public
  unsigned a : 1, b : 1, c : 9;
  unsigned char d : 3;
  unsigned : 0;
  unsigned long e : 40;
  unsigned char after;
  unsigned f : 17;
}
@end
@interface More : Flags {
@public
  unsigned g : 2;
  unsigned char last;
}
@end
@implementation Base {
@public
  unsigned char hidden[11];
}
@end
@implementation Flags
@end
@implementation More
@end

static int setCount(More *m) {
  int count = !!m->a + !!m->b + !!m->c + !!m->d + !!m->e + !!m->after + !!m->f + !!m->g + !!m->last;
  for (int i = 0; i < 11; i++)
    count += !!m->hidden[i];
  return count;
}

#define ALONE(field, ones)                                                                         \
  do {                                                                                             \
    m->field = ones;                                                                               \
    CHECK(m->field == ones && setCount(m) == 1);                                                   \
    m->field = 0;                                                                                  \
  } while (0)

int main(void) {
  More *m = [More new];
  ALONE(a, 1);
  ALONE(b, 1);
  ALONE(c, 511);
  ALONE(d, 7);
  ALONE(e, 0xffffffffff);
  ALONE(after, 255);
  ALONE(f, 0x1ffff);
  ALONE(g, 3);
  ALONE(last, 255);
  ALONE(hidden[10], 255);
  [m release];
  return 0;
}
