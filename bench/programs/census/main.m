// Sums over neighbourhoods of a grid: keys made for one lookup, enumerators, running totals,
// blocks.
#include "../../harness.h"
#include "Town.h"

enum { SIDE = 24, RESIDENTS = 2400 };

static Cell *random_cell(void) {
  int column = (int)random_below(SIDE);
  return [Cell cellAtColumn:column row:(int)random_below(SIDE)];
}

static long run(long surveys) {
  Town *town = [Town new];
  for (int i = 0; i < RESIDENTS; i++) {
    Resident *resident = [Resident new];
    resident.age = (int)random_below(90);
    resident.income = [Amount amountWithValue:random_below(5000)];
    [town settle:resident at:random_cell()];
  }
  long checksum = 0;
  for (long i = 0; i < surveys; i++)
    @autoreleasepool {
      Cell *centre = random_cell();
      checksum += [town incomeAround:centre] + [town countAround:centre olderThan:(int)(i % 90)];
    }
  return checksum;
}

int main(void) { return measure(run, 60000); }
