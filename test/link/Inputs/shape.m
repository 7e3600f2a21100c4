#import "Shape.h"

@implementation Shape
- (const char *)name {
  return "shape";
}
@end
