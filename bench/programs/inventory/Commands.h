#pragma once
#include "Warehouse.h"

@protocol Command <NSObject>
/// Changes nothing if it fails.
- (BOOL)perform;
- (void)revert;
@end

@interface AdjustCommand : NSObject <Command>
+ (instancetype)commandWithWarehouse:(Warehouse *)warehouse
                                code:(ProductCode *)code
                              change:(long)change;
@end

@interface RepriceCommand : NSObject <Command>
- (instancetype)initWithProduct:(Product *)product price:(long)price;
@end

/// All of its commands, or none.
@interface CommandGroup : NSObject <Command>
- (void)addCommand:(id<Command>)command;
@end
