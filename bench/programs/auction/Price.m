#include "Price.h"

@implementation Price
+ (instancetype)priceWithCents:(long)cents {
  Price *price = [[self alloc] init];
  price->_cents = cents;
  return price;
}
- (Price *)priceRaisedByPercent:(long)percent {
  return [Price priceWithCents:self.cents + self.cents * percent / 100];
}
- (Price *)priceCappedAt:(Price *)cap {
  return [self exceeds:cap] ? cap : self;
}
- (BOOL)exceeds:(Price *)other {
  return self.cents > other.cents;
}
@end

@implementation Lot
@end
