#pragma once
#include "Order.h"

/// The resting orders at one price, oldest first.
@interface Level : NSObject
@property(nonatomic, readonly) Money *price;
@property(nonatomic, strong) Level *worse;
- (instancetype)initWithPrice:(Money *)price;
- (void)append:(Order *)order;
- (Order *)oldestOpenOrder;
@end
