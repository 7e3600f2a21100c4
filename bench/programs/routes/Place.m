#include "Place.h"
#include <stdlib.h>

@implementation Place
+ (instancetype)placeAtX:(int)x y:(int)y {
  Place *place = [[self alloc] init];
  place->_x = x;
  place->_y = y;
  return place;
}

- (long)blocksTo:(Place *)other {
  return abs(self.x - other.x) + abs(self.y - other.y);
}
- (NSUInteger)hash {
  return (NSUInteger)self.x * 7919 + (NSUInteger)self.y * 31;
}

- (BOOL)isEqual:(id)object {
  if (![object isKindOfClass:[Place class]])
    return NO;
  Place *other = object;
  return self.x == other.x && self.y == other.y;
}
@end
