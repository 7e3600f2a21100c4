#include "Book.h"
#include "Level.h"

@implementation Book {
  // Each side's levels hang, best first, from a head that has no price.
  Level *_bids, *_asks;
}

- (instancetype)init {
  if ((self = [super init])) {
    _bids = [[Level alloc] initWithPrice:nil];
    _asks = [[Level alloc] initWithPrice:nil];
  }
  return self;
}

- (void)cross:(Order *)incoming with:(Order *)resting {
  BOOL buying = incoming.side == SideBuy;
  Trade *trade = [[Trade alloc] init];
  trade.buyer = buying ? incoming.account : resting.account;
  trade.seller = buying ? resting.account : incoming.account;
  trade.price = resting.limit;
  trade.quantity = incoming.remaining < resting.remaining ? incoming.remaining : resting.remaining;
  incoming.remaining -= trade.quantity;
  resting.remaining -= trade.quantity;
  [self.delegate book:self didTrade:trade];
}

- (void)rest:(Order *)order {
  Level *level = order.side == SideBuy ? _bids : _asks;
  while (level.worse && ![order acceptsPrice:level.worse.price])
    level = level.worse;
  if (![level.worse.price isEqual:order.limit]) {
    Level *added = [[Level alloc] initWithPrice:order.limit];
    added.worse = level.worse;
    level.worse = added;
  }
  [level.worse append:order];

  id<BookDelegate> delegate = self.delegate;
  if ([delegate respondsToSelector:@selector(book:didRestOrder:)])
    [delegate book:self didRestOrder:order];
}

- (void)submit:(Order *)order {
  Level *opposite = order.side == SideBuy ? _asks : _bids;
  while (order.isOpen && opposite.worse && [order acceptsPrice:opposite.worse.price]) {
    Order *resting = [opposite.worse oldestOpenOrder];
    if (resting)
      [self cross:order with:resting];
    else
      opposite.worse = opposite.worse.worse;
  }
  if (order.isOpen)
    [self rest:order];
}
@end
