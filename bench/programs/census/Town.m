#include "Town.h"
#include "Collections.h"

@implementation Town {
  Table *_households;
}
- (instancetype)init {
  if ((self = [super init]))
    _households = [Table new];
  return self;
}
- (void)settle:(Resident *)resident at:(Cell *)cell {
  if (!_households[cell])
    _households[cell] = [Array new];
  [_households[cell] addObject:resident];
}
- (long)incomeOf:(Array *)household {
  Amount *total = [Amount amountWithValue:0];
  Enumerator *residents = [household objectEnumerator];
  for (Resident *resident; (resident = [residents nextObject]);)
    total = [total amountByAdding:resident.income];
  return total.value;
}
- (long)incomeAround:(Cell *)centre {
  long income = 0;
  for (int columns = -1; columns <= 1; columns++) {
    for (int rows = -1; rows <= 1; rows++) {
      Array *household = _households[[centre cellMovedBy:columns and:rows]];
      if (household)
        income += [self incomeOf:household];
    }
  }
  return income;
}
- (long)countAround:(Cell *)centre olderThan:(int)age {
  long count = 0;
  for (int step = -2; step <= 2; step++) {
    Array *household = _households[[Cell cellAtColumn:centre.column + step row:centre.row]];
    count += [household countOfObjectsPassingTest:^BOOL(Resident *resident) {
      return resident.age > age;
    }];
  }
  return count;
}
@end
