#include "Address.h"

@implementation Address
+ (instancetype)addressWithColumn:(int)column row:(int)row {
  Address *address = [[self alloc] init];
  address->_column = column;
  address->_row = row;
  return address;
}
@end

@implementation AddressEnumerator {
  Address *_first;
  int _rows, _taken;
}
- (instancetype)initWithFirst:(Address *)first rows:(int)rows {
  if ((self = [super init]))
    _first = first, _rows = rows;
  return self;
}
- (Address *)nextAddress {
  if (_taken == _rows)
    return nil;
  return [Address addressWithColumn:_first.column row:_first.row + _taken++];
}
@end
