#pragma once
#include "Product.h"

@interface StockItem : NSObject
@property(nonatomic, strong) Product *product;
@property(nonatomic) long quantity;
@property(nonatomic, readonly) BOOL needsReorder;
@end

@class Warehouse;

@protocol WarehouseDelegate <NSObject>
@optional
- (void)warehouse:(Warehouse *)warehouse didRunLowOnItem:(StockItem *)item;
- (void)warehouse:(Warehouse *)warehouse didRestockItem:(StockItem *)item;
@end

@interface Warehouse : NSObject
@property(nonatomic, weak) id<WarehouseDelegate> delegate;
@property(nonatomic, readonly) long totalValue;
- (void)addProduct:(Product *)product;
- (StockItem *)itemWithCode:(ProductCode *)code;
/// Refuses to go below zero.
- (BOOL)adjustQuantityOfCode:(ProductCode *)code by:(long)change;
@end
