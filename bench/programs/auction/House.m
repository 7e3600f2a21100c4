#include "House.h"

@implementation House {
  Bidder *_bidders[BIDDERS];
  int _count;
}
- (void)admit:(Bidder *)bidder {
  _bidders[_count++] = bidder;
}
- (Bidder *)sell:(Lot *)lot {
  Bidder *leader = nil;
  for (;; lot.rounds++) {
    Bidder *raiser = nil;
    Price *best = lot.price;
    for (int i = 0; i < _count; i++) {
      Price *bid = _bidders[i] == leader ? nil : [_bidders[i] bidFor:lot];
      if (bid && [bid exceeds:best])
        best = bid, raiser = _bidders[i];
    }
    if (!raiser)
      break;
    lot.price = best;
    leader = raiser;
  }
  leader.spent += lot.price.cents;
  return leader;
}
@end
