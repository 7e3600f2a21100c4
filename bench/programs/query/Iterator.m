#include "Iterator.h"
#include "Map.h"

@implementation Iterator
- (instancetype)initWithSource:(Iterator *)source {
  if ((self = [super init]))
    _source = source;
  return self;
}
- (Row *)nextRow:(Error **)error {
  return [self.source nextRow:error];
}
@end

@implementation Scan {
  NSUInteger _position;
}
- (Row *)nextRow:(Error **)error {
  return _position < self.rows.count ? self.rows[_position++] : nil;
}
@end

@implementation Filter
- (Row *)nextRow:(Error **)error {
  for (Row *row; (row = [super nextRow:error]);) {
    Error *failure = nil;
    Value *verdict = [self.condition valueForRow:row error:&failure];
    if (verdict.longValue)
      return row;
    if (!verdict && failure.code != ErrorNullOperand) {
      if (error)
        *error = failure;
      return nil;
    }
  }
  return nil;
}
@end

@implementation Join {
  Map<Value *, Row *> *_index;
}
- (Row *)nextRow:(Error **)error {
  if (!_index) {
    _index = [Map new];
    for (NSUInteger i = 0; i < self.table.count; i++)
      [_index addObject:self.table[i] forKey:self.table[i][0]];
  }
  for (Row *row; (row = [super nextRow:error]);) {
    Row *match = _index[row[self.column]];
    if (!match)
      continue;
    Row *joined = [Row list];
    for (NSUInteger i = 0; i < row.count; i++)
      [joined addObject:row[i]];
    for (NSUInteger i = 1; i < match.count; i++)
      [joined addObject:match[i]];
    return joined;
  }
  return nil;
}
@end
