#include "Shapes.h"

@interface Strip : NSObject <Shape>
@property(nonatomic) long area;
@end
@implementation Strip
@end

id<Shape> make_strip(long length) {
  Strip *strip = [Strip new];
  strip.area = length;
  return strip;
}
