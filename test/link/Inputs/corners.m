// Nothing refers to this file by symbol.
#import "Shape.h"

@implementation Shape (Corners)
- (int)corners {
  return self.sides;
}
@end
