#include "Shapes.h"

@interface Hollow : Square
@end
@implementation Hollow
- (long)area {
  return [super area] - 1;
}
@end

Square *make_hollow(long side) { return [[Hollow alloc] initWithSide:side]; }
