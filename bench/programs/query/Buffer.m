#include "Iterator.h"
#include "Map.h"

@implementation Buffer
- (List<Row *> *)load:(Error **)error {
  List<Row *> *rows = [List list];
  Error *failure = nil;
  for (Row *row; (row = [self.source nextRow:&failure]);)
    [rows addObject:row];
  if (failure && error)
    *error = failure;
  return failure ? nil : rows;
}
- (Row *)nextRow:(Error **)error {
  if (!self.rows)
    self.rows = [self load:error];
  return [super nextRow:error];
}
@end

@implementation Group
- (List<Row *> *)load:(Error **)error {
  List<Row *> *input = [super load:error], *groups = [List list];
  if (!input)
    return nil;
  Map<Value *, Row *> *index = [Map new];
  for (NSUInteger i = 0; i < input.count; i++) {
    Value *key = [self.key valueForRow:input[i] error:error];
    Value *amount = key ? [self.summand valueForRow:input[i] error:error] : nil;
    if (!amount)
      return nil;
    Row *group = index[key];
    if (!group) {
      group = [Row list];
      [group addObject:key], [group addObject:[Value null]], [group addObject:[Value null]];
      [index addObject:group forKey:key];
      [groups addObject:group];
    }
    group[1] = [Value valueWithLong:group[1].longValue + 1];
    group[2] = [Value valueWithDouble:group[2].doubleValue + amount.doubleValue];
  }
  return groups;
}
@end

@implementation Sort
- (void)sort:(List<Row *> *)rows from:(NSInteger)low to:(NSInteger)high {
  if (low >= high)
    return;
  Row *pivot = rows[(low + high) / 2];
  NSInteger i = low, j = high;
  while (i <= j) {
    while ([self.comparator compareRow:rows[i] toRow:pivot] < 0)
      i++;
    while ([self.comparator compareRow:rows[j] toRow:pivot] > 0)
      j--;
    if (i > j)
      break;
    Row *row = rows[i];
    rows[i] = rows[j], rows[j] = row;
    i++, j--;
  }
  [self sort:rows from:low to:j];
  [self sort:rows from:i to:high];
}
- (List<Row *> *)load:(Error **)error {
  List<Row *> *rows = [super load:error];
  [self sort:rows from:0 to:(NSInteger)rows.count - 1];
  return rows;
}
@end
