#include "Vector.h"

@implementation Vector
- (instancetype)initWithX:(double)x y:(double)y z:(double)z {
  if ((self = [super init]))
    _x = x, _y = y, _z = z;
  return self;
}
+ (instancetype)vectorWithX:(double)x y:(double)y z:(double)z {
  return [[self alloc] initWithX:x y:y z:z];
}
- (Vector *)plus:(Vector *)other {
  return [Vector vectorWithX:_x + other.x y:_y + other.y z:_z + other.z];
}
- (Vector *)minus:(Vector *)other {
  return [Vector vectorWithX:_x - other.x y:_y - other.y z:_z - other.z];
}
- (Vector *)scaledBy:(double)factor {
  return [Vector vectorWithX:_x * factor y:_y * factor z:_z * factor];
}
- (Vector *)cross:(Vector *)other {
  return [Vector vectorWithX:_y * other.z - _z * other.y
                           y:_z * other.x - _x * other.z
                           z:_x * other.y - _y * other.x];
}
- (Vector *)reflectedAbout:(Vector *)normal {
  return [self minus:[normal scaledBy:2 * [self dot:normal]]];
}
- (Vector *)normalized {
  return [self scaledBy:1 / self.length];
}
- (double)dot:(Vector *)other {
  return _x * other.x + _y * other.y + _z * other.z;
}
- (double)length {
  return squareRoot([self dot:self]);
}
@end

@implementation Ray
+ (instancetype)rayFrom:(Vector *)origin direction:(Vector *)direction {
  Ray *ray = [[self alloc] init];
  ray->_origin = origin;
  ray->_direction = direction;
  return ray;
}
- (Vector *)pointAt:(double)distance {
  return [self.origin plus:[self.direction scaledBy:distance]];
}
@end
