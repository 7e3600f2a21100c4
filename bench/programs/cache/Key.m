#include "Key.h"

@implementation TileKey
- (instancetype)initWithZoom:(int)zoom x:(int)x y:(int)y {
  if ((self = [super init]))
    _zoom = zoom, _x = x, _y = y;
  return self;
}
+ (instancetype)keyWithZoom:(int)zoom x:(int)x y:(int)y {
  return [[self alloc] initWithZoom:zoom x:x y:y];
}
- (TileKey *)parent {
  return [TileKey keyWithZoom:self.zoom - 1 x:self.x / 2 y:self.y / 2];
}
- (NSUInteger)hash {
  return ((NSUInteger)self.zoom * 131 + (NSUInteger)self.x) * 131 + (NSUInteger)self.y;
}
- (BOOL)isEqual:(id)object {
  if (![object isKindOfClass:[TileKey class]])
    return NO;
  TileKey *other = object;
  return self.zoom == other.zoom && self.x == other.x && self.y == other.y;
}
@end

@implementation Tile
@end
