#include "Square.h"

@implementation Square
- (instancetype)initWithRow:(int)row column:(int)column {
  if ((self = [super init])) {
    _row = row;
    _column = column;
  }
  return self;
}
+ (instancetype)squareAtRow:(int)row column:(int)column {
  if (row < 0 || row >= SIDE || column < 0 || column >= SIDE)
    return nil;
  return [[self alloc] initWithRow:row column:column];
}
- (Square *)neighbourInDirection:(int)direction {
  static const int down[] = {-1, -1, -1, 0, 0, 1, 1, 1}, across[] = {-1, 0, 1, -1, 1, -1, 0, 1};
  return [Square squareAtRow:self.row + down[direction] column:self.column + across[direction]];
}
- (int)edgeCount {
  return (self.row % (SIDE - 1) == 0) + (self.column % (SIDE - 1) == 0);
}
@end
