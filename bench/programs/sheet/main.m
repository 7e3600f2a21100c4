// Edits and recalculates a spreadsheet: formulas behind a protocol, addresses and an enumerator.
#include "../../harness.h"
#include "Formulas.h"

enum { LONGEST_RANGE = 8 };

static id<Formula> random_formula(int column, int depth) {
  long kind = column ? random_below(depth ? 4 : 3) : 0;
  if (kind == 0) {
    Constant *constant = [Constant new];
    constant.number = random_below(1000);
    return constant;
  }
  if (kind == 3) {
    Product *product = [Product new];
    product.left = random_formula(column, depth - 1);
    product.right = random_formula(column, depth - 1);
    return product;
  }
  Address *address = [Address addressWithColumn:column - 1
                                            row:(int)random_below(ROWS - LONGEST_RANGE)];
  if (kind == 1) {
    Reference *reference = [Reference new];
    reference.address = address;
    return reference;
  }
  Total *total = [Total new];
  total.address = address;
  total.rows = 1 + (int)random_below(LONGEST_RANGE);
  return total;
}

static long run(long edits) {
  Sheet *sheet = [Sheet new];
  for (int column = 0; column < COLUMNS; column++)
    for (int row = 0; row < ROWS; row++)
      [sheet setFormula:random_formula(column, 3) at:[Address addressWithColumn:column row:row]];
  long checksum = 0;
  for (long edit = 0; edit < edits; edit++)
    @autoreleasepool {
      int column = (int)random_below(COLUMNS);
      Address *edited = [Address addressWithColumn:column row:(int)random_below(ROWS)];
      [sheet setFormula:random_formula(column, 3) at:edited];
      for (int row = 0; row < ROWS; row++)
        checksum += [sheet valueAt:[Address addressWithColumn:COLUMNS - 1 row:row]];
    }
  return checksum;
}

int main(void) { return measure(run, 6000); }
