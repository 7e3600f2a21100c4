#include "Shapes.h"

#ifndef FACTOR
#define FACTOR 1
#endif

@implementation Square {
  long _side;
}
- (instancetype)initWithSide:(long)side {
  if ((self = [super init]))
    _side = side;
  return self;
}
+ (long)nextSerial {
  static long serial;
  return ++serial;
}
- (long)area {
  return _side * _side * FACTOR;
}
- (Square *)doubled {
  return [[Square alloc] initWithSide:2 * _side];
}
- (double)diagonal {
  return 1.5 * (double)_side;
}
@end
