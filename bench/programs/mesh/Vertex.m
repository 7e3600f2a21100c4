#include "Vertex.h"

@implementation Vertex
- (instancetype)initWithPosition:(Point)position height:(long)height {
  self = [super init];
  if (self) {
    _position = position;
    _height = height;
  }
  return self;
}
+ (instancetype)vertexAt:(Point)position height:(long)height {
  return [[self alloc] initWithPosition:position height:height];
}
- (NSUInteger)hash {
  return self.position.x * 4099 + self.position.y;
}
@end

@implementation Edge
- (instancetype)initFrom:(Vertex *)from to:(Vertex *)to {
  self = [super init];
  if (self) {
    _from = from;
    _to = to;
  }
  return self;
}
+ (instancetype)edgeFrom:(Vertex *)from to:(Vertex *)to {
  return [[self alloc] initFrom:from to:to];
}
- (Edge *)reversedEdge {
  return [Edge edgeFrom:self.to to:self.from];
}
- (BOOL)hasPointOnRight:(Point)point {
  return signed_area(self.from.position, self.to.position, point) < 0;
}
- (NSUInteger)hash {
  return self.from.hash * 31 + self.to.hash;
}
- (BOOL)isEqual:(id)object {
  if (![object isKindOfClass:[Edge class]])
    return NO;
  Edge *other = object;
  return self.from == other.from && self.to == other.to;
}
@end
