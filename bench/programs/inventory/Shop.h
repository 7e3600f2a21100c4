#pragma once
#include "History.h"

@interface Shop : NSObject <WarehouseDelegate>
@property(nonatomic, readonly) Warehouse *store, *depot;
@property(nonatomic, readonly) History *history;
@property(nonatomic, readonly) long alerts, refusals;
- (void)sell:(long)quantity ofCodes:(ProductCode *__strong *)codes count:(long)count;
- (void)receive:(long)quantity ofCode:(ProductCode *)code;
- (void)transfer:(long)quantity ofCode:(ProductCode *)code;
- (void)setPrice:(long)price ofCode:(ProductCode *)code;
@end
