#pragma once
#include "Order.h"

@interface Trade : NSObject
@property(nonatomic, strong) Account *buyer, *seller;
@property(nonatomic, strong) Money *price;
@property(nonatomic) long quantity;
- (Money *)amount;
@end
