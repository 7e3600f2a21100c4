#include "Trade.h"

@implementation Trade
- (Money *)amount {
  return [self.price times:self.quantity];
}
@end
