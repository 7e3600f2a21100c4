#include "Bidders.h"

@implementation Bidder
- (Price *)limitFor:(Lot *)lot {
  return [lot.estimate priceRaisedByPercent:self.eagerness];
}
- (Price *)bidFor:(Lot *)lot {
  Price *bid = [[lot.price priceRaisedByPercent:5] priceCappedAt:[self limitFor:lot]];
  return [bid exceeds:lot.price] ? bid : nil;
}
@end

@implementation Collector
- (Price *)limitFor:(Lot *)lot {
  Price *usual = [super limitFor:lot];
  return lot.category == self.taste ? [usual priceRaisedByPercent:50] : usual;
}
@end

@implementation Sniper
- (Price *)bidFor:(Lot *)lot {
  return lot.rounds < 8 ? nil : [super bidFor:lot];
}
@end
