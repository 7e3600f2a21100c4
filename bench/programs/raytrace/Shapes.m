#include "Shapes.h"

@implementation Hit
// Nil for anything behind, or at the very start of, the ray.
+ (instancetype)hitOn:(id<Shape>)shape distance:(double)distance {
  if (distance < 1e-6)
    return nil;
  Hit *hit = [[self alloc] init];
  hit->_shape = shape;
  hit->_distance = distance;
  return hit;
}
@end

@implementation Sphere {
  Vector *_centre;
  double _radius;
}
@synthesize material = _material;
- (instancetype)initWithCentre:(Vector *)centre radius:(double)radius {
  if ((self = [super init]))
    _centre = centre, _radius = radius;
  return self;
}
- (Hit *)intersect:(Ray *)ray {
  Vector *offset = [_centre minus:ray.origin];
  double along = [offset dot:ray.direction];
  double inside = _radius * _radius - [offset dot:offset] + along * along;
  return inside < 0 ? nil : [Hit hitOn:self distance:along - squareRoot(inside)];
}
- (Vector *)normalAt:(Vector *)point {
  return [[point minus:_centre] normalized];
}
@end

@interface Plane ()
@property(nonatomic, readonly) Vector *point, *normal;
@end

@implementation Plane
@synthesize material = _material;
- (instancetype)initWithPoint:(Vector *)point normal:(Vector *)normal {
  if ((self = [super init]))
    _point = point, _normal = [normal normalized];
  return self;
}
- (Hit *)intersect:(Ray *)ray {
  double slope = [self.normal dot:ray.direction];
  if (slope > -1e-4)
    return nil;
  return [Hit hitOn:self distance:[[self.point minus:ray.origin] dot:self.normal] / slope];
}
- (Vector *)normalAt:(Vector *)point {
  return self.normal;
}
@end

@implementation Disc
- (Hit *)intersect:(Ray *)ray {
  Hit *hit = [super intersect:ray];
  return hit && [[ray pointAt:hit.distance] minus:self.point].length <= self.radius ? hit : nil;
}
@end
