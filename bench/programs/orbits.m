// Integrates five bodies with immutable vector objects: short-lived allocation and getters.
#include "../harness.h"
#include <objc/NSObject.h>

@interface Vector : NSObject
@property(nonatomic, readonly) double x, y, z;
@end

@implementation Vector
- (instancetype)initWithX:(double)x y:(double)y z:(double)z {
  if ((self = [super init]))
    _x = x, _y = y, _z = z;
  return self;
}
+ (Vector *)x:(double)x y:(double)y z:(double)z {
  return [[self alloc] initWithX:x y:y z:z];
}
- (Vector *)plus:(Vector *)v {
  return [Vector x:_x + v.x y:_y + v.y z:_z + v.z];
}
- (Vector *)times:(double)k {
  return [Vector x:_x * k y:_y * k z:_z * k];
}
- (double)dot:(Vector *)v {
  return _x * v.x + _y * v.y + _z * v.z;
}
@end

@interface Body : NSObject
@property(nonatomic, strong) Vector *position, *velocity;
@property(nonatomic) double mass;
@end

@implementation Body
- (void)fallTowards:(Body *)other for:(double)dt {
  Vector *gap = [other.position plus:[self.position times:-1]];
  double squared = [gap dot:gap] + 1;
  self.velocity = [self.velocity plus:[gap times:dt * other.mass / (squared * squared)]];
}
@end

static long run(long steps) {
  enum { BODIES = 5 };
  Body *bodies[BODIES];
  for (int i = 0; i < BODIES; i++) {
    bodies[i] = [Body new];
    bodies[i].position = [Vector x:i y:i * i % 3 z:-i];
    bodies[i].velocity = [Vector x:0.1 * i y:0.2 z:0];
    bodies[i].mass = 1 + i;
  }
  while (steps--)
    @autoreleasepool {
      for (int i = 0; i < BODIES; i++)
        for (int j = 0; j < BODIES; j++)
          if (i != j) [bodies[i] fallTowards:bodies[j] for:1e-4];
      for (int i = 0; i < BODIES; i++)
        bodies[i].position = [bodies[i].position plus:[bodies[i].velocity times:1e-4]];
    }
  return (long)(1e6 * [bodies[0].position dot:bodies[1].position]);
}

int main(void) { return measure(run, 30000); }
