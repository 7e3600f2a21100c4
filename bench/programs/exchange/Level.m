#include "Level.h"

@implementation Level {
  Order *_oldest, *_newest;
}

- (instancetype)initWithPrice:(Money *)price {
  if ((self = [super init]))
    _price = price;
  return self;
}

- (void)append:(Order *)order {
  if ([self oldestOpenOrder])
    _newest.next = order;
  else
    _oldest = order;
  _newest = order;
}

- (Order *)oldestOpenOrder {
  while (_oldest && !_oldest.isOpen) {
    Order *closed = _oldest;
    _oldest = closed.next;
    closed.next = nil;
  }
  return _oldest;
}
@end
