#include "Sheet.h"

@interface Cell : NSObject
@property(nonatomic) id<Formula> formula;
@property(nonatomic) long value, version;
@end
@implementation Cell
@end

@implementation Sheet {
  Cell *_cells[COLUMNS][ROWS];
  long _version;
}
- (void)setFormula:(id<Formula>)formula at:(Address *)address {
  Cell *cell = [Cell new];
  cell.formula = formula;
  _cells[address.column][address.row] = cell;
  _version++;
}
- (long)valueAt:(Address *)address {
  Cell *cell = _cells[address.column][address.row];
  if (cell.version != _version) {
    cell.value = [cell.formula valueIn:self] % 1000003;
    cell.version = _version;
  }
  return cell.value;
}
@end
