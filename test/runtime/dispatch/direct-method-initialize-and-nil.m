// A direct class method runs +initialize first; a direct instance method on nil gives zero.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  long part[5];
} Wide;
static int seed, bodies;

@interface Quick : NSObject
+ (int)seed __attribute__((objc_direct));
- (double)ratio __attribute__((objc_direct));
- (Wide)wide __attribute__((objc_direct));
@end
@implementation Quick
+ (void)initialize {
  seed += 41;
}
+ (int)seed {
  return seed;
}
- (double)ratio {
  bodies++;
  return 0.5;
}
- (Wide)wide {
  bodies++;
  return (Wide){{1, 2, 3, 4, 5}};
}
@end

int main(void) {
  CHECK([Quick seed] == 41);
  CHECK([Quick seed] == 41);
  Quick *volatile quick = [Quick new];
  CHECK([quick ratio] == 0.5 && [quick wide].part[4] == 5);
  [quick release];
  quick = nil;
  CHECK([quick ratio] == 0.0 && [quick wide].part[4] == 0);
  CHECK(bodies == 2);
  return 0;
}
