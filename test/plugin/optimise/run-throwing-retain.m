// A handler finds its function's variables intact when an overriding -retain throws.
// RUN: %warm_cc %s -o %t && %run %t
#include "Inputs/warm.h"

@interface Refusing : NSObject
@end
@implementation Refusing
- (id)retain {
  @throw [NSObject class];
}
@end

static volatile long source = 1;

static NOINLINE long sum_in_handler(id object) {
  long a = source, b = source, c = source, d = source, e = source, f = source, g = source,
       h = source, i = source, j = source;
  for (int round = 0; round < 100; round++) {
    @try {
      [object retain];
      a += source, b += a, c += b, d += c, e += d, f += e, g += f, h += g, i += h, j += i;
    } @catch (id thrown) {
      return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
    }
  }
  return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i ^ j;
}

int main(void) {
  Refusing *object = [Refusing new];
  CHECK_EQ(sum_in_handler(object), 55);
  [object release];
}
