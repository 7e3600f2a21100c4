#include "Account.h"

@implementation Account
- (instancetype)initWithBalance:(Money *)balance {
  if ((self = [super init]))
    _balance = balance;
  return self;
}

- (void)buy:(long)quantity costing:(Money *)amount {
  self.position += quantity;
  self.balance = [self.balance minus:amount];
}

- (void)sell:(long)quantity earning:(Money *)amount {
  self.position -= quantity;
  self.balance = [self.balance plus:amount];
}
@end
