#include "Money.h"

@implementation Money
+ (instancetype)moneyWithCents:(long)cents {
  return [[self alloc] initWithCents:cents];
}

- (instancetype)initWithCents:(long)cents {
  if ((self = [super init]))
    _cents = cents;
  return self;
}

- (Money *)plus:(Money *)other {
  return [Money moneyWithCents:self.cents + other.cents];
}
- (Money *)minus:(Money *)other {
  return [Money moneyWithCents:self.cents - other.cents];
}
- (Money *)times:(long)factor {
  return [Money moneyWithCents:self.cents * factor];
}
- (int)compare:(Money *)other {
  return (self.cents > other.cents) - (self.cents < other.cents);
}
- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[Money class]] && [self compare:other] == 0;
}
- (NSUInteger)hash {
  return (NSUInteger)self.cents;
}
@end
