#include "Geometry.h"

static long shared_length(long low, long high, long other_low, long other_high) {
  return (high < other_high ? high : other_high) - (low > other_low ? low : other_low);
}

@implementation Offset
- (instancetype)initWithX:(long)x y:(long)y {
  if ((self = [super init]))
    _x = x, _y = y;
  return self;
}
+ (instancetype)offsetWithX:(long)x y:(long)y {
  return [[self alloc] initWithX:x y:y];
}
- (Offset *)offsetByAdding:(Offset *)other {
  return [Offset offsetWithX:self.x + other.x y:self.y + other.y];
}
- (Offset *)offsetScaledBy:(long)factor {
  return [Offset offsetWithX:self.x * factor y:self.y * factor];
}
@end

@implementation Box
+ (instancetype)boxAround:(Offset *)centre radius:(long)radius {
  Box *box = [self new];
  Offset *corner = [Offset offsetWithX:radius y:radius];
  box->_low = [centre offsetByAdding:[corner offsetScaledBy:-1]];
  box->_high = [centre offsetByAdding:corner];
  return box;
}
- (BOOL)overlaps:(Box *)other {
  return self.low.x < other.high.x && other.low.x < self.high.x && self.low.y < other.high.y &&
         other.low.y < self.high.y;
}
- (long)areaSharedWith:(Box *)other {
  return shared_length(self.low.x, self.high.x, other.low.x, other.high.x) *
         shared_length(self.low.y, self.high.y, other.low.y, other.high.y);
}
@end
