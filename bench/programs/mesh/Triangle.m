#include "Triangle.h"

static long squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

@implementation Triangle
- (instancetype)initWithEdge:(Edge *)edge apex:(Vertex *)apex {
  self = [super init];
  if (self) {
    _a = edge.from;
    _b = edge.to;
    _c = apex;
  }
  return self;
}
- (Edge *)edgeAtIndex:(NSUInteger)index {
  switch (index) {
  case 0:
    return [Edge edgeFrom:self.a to:self.b];
  case 1:
    return [Edge edgeFrom:self.b to:self.c];
  default:
    return [Edge edgeFrom:self.c to:self.a];
  }
}
- (Vertex *)vertexOppositeEdge:(Edge *)edge {
  if (self.a != edge.from && self.a != edge.to)
    return self.a;
  return self.b != edge.from && self.b != edge.to ? self.b : self.c;
}
- (BOOL)circumcircleContainsPoint:(Point)point {
  Point a = self.a.position, b = self.b.position, c = self.c.position;
  long determinant = squared_distance(a, point) * signed_area(point, b, c) +
                     squared_distance(b, point) * signed_area(point, c, a) +
                     squared_distance(c, point) * signed_area(point, a, b);
  return determinant > 0;
}
- (long)heightAtPoint:(Point)point {
  Point a = self.a.position, b = self.b.position, c = self.c.position;
  long weighted = self.a.height * signed_area(point, b, c) +
                  self.b.height * signed_area(point, c, a) +
                  self.c.height * signed_area(point, a, b);
  return weighted / signed_area(a, b, c);
}
@end
