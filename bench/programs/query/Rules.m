#include "Rules.h"

@implementation Column {
  NSUInteger _index;
}
+ (instancetype)columnAt:(NSUInteger)index {
  Column *column = [self new];
  column->_index = index;
  return column;
}
- (Value *)valueForRow:(Row *)row error:(Error **)error {
  return row[_index];
}
@end

@implementation Operation {
  char _symbol;
  id<Expression> _left, _right;
}
+ (instancetype)operation:(char)symbol left:(id<Expression>)left right:(id<Expression>)right {
  Operation *operation = [self new];
  operation->_symbol = symbol, operation->_left = left, operation->_right = right;
  return operation;
}
- (Value *)valueForRow:(Row *)row error:(Error **)error {
  Value *left = [_left valueForRow:row error:error];
  Value *right = left ? [_right valueForRow:row error:error] : nil;
  if (!right)
    return nil;
  BOOL missing = left == [Value null] || right == [Value null];
  if (missing || (_symbol == '/' && right.doubleValue == 0)) {
    if (error)
      *error = [Error errorWithCode:missing ? ErrorNullOperand : ErrorDivisionByZero];
    return nil;
  }
  if (_symbol == '>')
    return [Value valueWithLong:[left compare:right] > 0];
  return [Value valueWithDouble:_symbol == '*' ? left.doubleValue * right.doubleValue
                                               : left.doubleValue / right.doubleValue];
}
@end

@implementation Comparator {
  NSUInteger _column;
  BOOL _ascending;
  Comparator *_next;
}
+ (instancetype)comparatorWithColumn:(NSUInteger)column
                           ascending:(BOOL)ascending
                                then:(Comparator *)next {
  Comparator *comparator = [self new];
  comparator->_column = column, comparator->_ascending = ascending, comparator->_next = next;
  return comparator;
}
- (int)compareRow:(Row *)a toRow:(Row *)b {
  int order = [a[_column] compare:b[_column]];
  if (order == 0)
    return [_next compareRow:a toRow:b];
  return _ascending ? order : -order;
}
@end
