#include "Formulas.h"

@implementation Constant
- (long)valueIn:(Sheet *)sheet {
  return self.number;
}
@end

@implementation Reference
- (long)valueIn:(Sheet *)sheet {
  return [sheet valueAt:self.address];
}
@end

@implementation Total
- (long)valueIn:(Sheet *)sheet {
  AddressEnumerator *addresses = [[AddressEnumerator alloc] initWithFirst:self.address
                                                                     rows:self.rows];
  long total = 0;
  for (Address *address; (address = [addresses nextAddress]);)
    total += [sheet valueAt:address];
  return total;
}
@end

@implementation Product
- (long)valueIn:(Sheet *)sheet {
  return [self.left valueIn:sheet] % 1009 * ([self.right valueIn:sheet] % 1013) + 1;
}
@end
