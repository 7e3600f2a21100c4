#include "Order.h"

@implementation Order
+ (instancetype)orderForAccount:(Account *)account
                           side:(Side)side
                          limit:(Money *)limit
                       quantity:(long)quantity {
  Order *order = [[self alloc] init];
  order->_account = account;
  order->_side = side;
  order->_limit = limit;
  order.remaining = quantity;
  return order;
}

- (BOOL)isOpen {
  return self.remaining > 0;
}

- (BOOL)acceptsPrice:(Money *)price {
  int order = [price compare:self.limit];
  return self.side == SideBuy ? order <= 0 : order >= 0;
}

- (void)cancel {
  self.remaining = 0;
}
@end
