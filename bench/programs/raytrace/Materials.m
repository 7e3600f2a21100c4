#include "Materials.h"
#include "Scene.h"

@implementation Matte
- (instancetype)initWithColour:(Colour *)colour {
  if ((self = [super init]))
    _colour = colour;
  return self;
}
- (Colour *)colourAt:(Vector *)point {
  return self.colour;
}
- (Colour *)shade:(Ray *)ray
               at:(Vector *)point
           normal:(Vector *)normal
            scene:(Scene *)scene
            depth:(int)depth {
  return [[self colourAt:point] tintedBy:[scene lightAt:point normal:normal]];
}
@end

@implementation Chequered
- (Colour *)colourAt:(Vector *)point {
  return ((long)(point.x + 1e6) + (long)(point.z + 1e6)) % 2 ? self.colour
                                                             : [self.colour scaledBy:0.25];
}
@end

@implementation Polished
- (Colour *)shade:(Ray *)ray
               at:(Vector *)point
           normal:(Vector *)normal
            scene:(Scene *)scene
            depth:(int)depth {
  Colour *base = [super shade:ray at:point normal:normal scene:scene depth:depth];
  if (depth == 0)
    return base;
  Ray *bounce = [Ray rayFrom:point direction:[ray.direction reflectedAbout:normal]];
  return [base blendedWith:[scene trace:bounce depth:depth - 1] fraction:0.6];
}
@end
