#include "Values.h"

@implementation Cell
+ (instancetype)cellAtColumn:(int)column row:(int)row {
  Cell *cell = [[self alloc] init];
  cell->_column = column;
  cell->_row = row;
  return cell;
}
- (Cell *)cellMovedBy:(int)columns and:(int)rows {
  return [[self class] cellAtColumn:self.column + columns row:self.row + rows];
}
- (NSUInteger)hash {
  return (NSUInteger)self.column * 31 + (NSUInteger)self.row;
}
- (BOOL)isEqual:(id)object {
  if (object == self)
    return YES;
  if (![object isKindOfClass:[Cell class]])
    return NO;
  Cell *other = object;
  return self.column == other.column && self.row == other.row;
}
@end

@implementation Amount
- (instancetype)initWithValue:(long)value {
  if ((self = [super init]))
    _value = value;
  return self;
}
+ (instancetype)amountWithValue:(long)value {
  return [[self alloc] initWithValue:value];
}
- (Amount *)amountByAdding:(Amount *)other {
  return [Amount amountWithValue:self.value + other.value];
}
@end

@implementation Resident
@end
