#include "Account.h"

@implementation Account
- (instancetype)initWithParent:(Account *)parent currency:(Currency *)currency {
  if ((self = [super init])) {
    _parent = parent;
    _balance = [Money moneyWithCents:0 currency:currency];
  }
  return self;
}
- (BOOL)isWithin:(Account *)ancestor {
  return self == ancestor || [self.parent isWithin:ancestor];
}
- (BOOL)canPost:(Money *)amount {
  return amount.cents != 0;
}
- (void)post:(Money *)amount {
  _balance = [self.balance moneyByAdding:amount];
  [self.parent post:amount];
}
@end

@implementation BankAccount
- (BOOL)canPost:(Money *)amount {
  return [super canPost:amount] && [self.balance moneyByAdding:amount].cents >= -self.overdraft;
}
@end
