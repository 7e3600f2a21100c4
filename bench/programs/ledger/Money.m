#include "Money.h"

@implementation Currency
@end

@implementation Money
- (instancetype)initWithCents:(long)cents currency:(Currency *)currency {
  if ((self = [super init])) {
    _cents = cents;
    _currency = currency;
  }
  return self;
}
+ (instancetype)moneyWithCents:(long)cents currency:(Currency *)currency {
  return [[self alloc] initWithCents:cents currency:currency];
}
- (Money *)moneyInCurrency:(Currency *)currency {
  if (currency == self.currency)
    return self;
  return [Money moneyWithCents:self.cents * self.currency.rate / currency.rate currency:currency];
}
- (Money *)moneyByAdding:(Money *)other {
  return [Money moneyWithCents:self.cents + [other moneyInCurrency:self.currency].cents
                      currency:self.currency];
}
- (Money *)percentage:(int)percent {
  return [Money moneyWithCents:self.cents * percent / 100 currency:self.currency];
}
- (Money *)negated {
  return [Money moneyWithCents:-self.cents currency:self.currency];
}
@end
