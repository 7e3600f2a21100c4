// Sells lots in rounds of bids: prices that may be nil, overrides and sends to super.
#include "../../harness.h"
#include "House.h"

static long run(long lots) {
  House *house = [House new];
  Class kinds[] = {Bidder.class, Collector.class, Sniper.class};
  for (int i = 0; i < BIDDERS; i++) {
    Bidder *bidder = [kinds[i % 3] new];
    bidder.eagerness = random_below(60);
    bidder.taste = (int)random_below(8);
    [house admit:bidder];
  }
  long checksum = 0;
  while (lots--)
    @autoreleasepool {
      Lot *lot = [Lot new];
      lot.category = (int)random_below(8);
      lot.estimate = [Price priceWithCents:1000 + random_below(9000)];
      lot.price = [lot.estimate priceRaisedByPercent:-50];
      checksum += [house sell:lot].spent % 1009;
    }
  return checksum;
}

int main(void) { return measure(run, 6000); }
