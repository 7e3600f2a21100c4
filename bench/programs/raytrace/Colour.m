#include "Colour.h"

static unsigned channel(double value) {
  return value >= 1 ? 255 : value <= 0 ? 0 : (unsigned)(value * 255);
}

@implementation Colour
- (instancetype)initWithRed:(double)red green:(double)green blue:(double)blue {
  if ((self = [super init]))
    _red = red, _green = green, _blue = blue;
  return self;
}
+ (instancetype)colourWithRed:(double)red green:(double)green blue:(double)blue {
  return [[self alloc] initWithRed:red green:green blue:blue];
}
+ (instancetype)colourWithWhite:(double)white {
  return [self colourWithRed:white green:white blue:white];
}
- (Colour *)plus:(Colour *)other {
  return [Colour colourWithRed:_red + other.red green:_green + other.green blue:_blue + other.blue];
}
- (Colour *)tintedBy:(Colour *)other {
  return [Colour colourWithRed:_red * other.red green:_green * other.green blue:_blue * other.blue];
}
- (Colour *)scaledBy:(double)factor {
  return [self tintedBy:[Colour colourWithWhite:factor]];
}
- (Colour *)blendedWith:(Colour *)other fraction:(double)fraction {
  return [[self scaledBy:1 - fraction] plus:[other scaledBy:fraction]];
}
- (unsigned)pixel {
  return channel(self.red) << 16 | channel(self.green) << 8 | channel(self.blue);
}
@end
