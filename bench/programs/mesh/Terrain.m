#include "Terrain.h"

@implementation Plain
- (long)heightAtPoint:(Point)point {
  return (point.x + 2 * point.y) / 50;
}
@end

@implementation Hill
- (long)riseAtPoint:(Point)point {
  long across = point.x - self.centre.x, along = point.y - self.centre.y;
  long inside = self.radius * self.radius - across * across - along * along;
  return inside > 0 ? inside / self.radius : 0;
}
- (long)heightAtPoint:(Point)point {
  return [self.ground heightAtPoint:point] + [self riseAtPoint:point];
}
@end

@implementation Crater
- (long)riseAtPoint:(Point)point {
  long rise = [super riseAtPoint:point], rim = self.radius * 2 / 3;
  return rise > rim ? 2 * rim - rise : rise;
}
@end
