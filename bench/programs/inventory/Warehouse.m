#include "Warehouse.h"

// The items form a search tree, in the order of their codes.
@interface StockItem ()
@property(nonatomic, strong) StockItem *earlier, *later;
@end

@implementation StockItem
- (BOOL)needsReorder {
  return self.quantity < self.product.reorderLevel;
}

- (void)insertItem:(StockItem *)item {
  BOOL isEarlier = [item.product.code compare:self.product.code] < 0;
  StockItem *branch = isEarlier ? self.earlier : self.later;
  if (branch)
    [branch insertItem:item];
  else if (isEarlier)
    self.earlier = item;
  else
    self.later = item;
}

- (void)enumerateItemsUsingBlock:(void (^)(StockItem *))block {
  [self.earlier enumerateItemsUsingBlock:block];
  block(self);
  [self.later enumerateItemsUsingBlock:block];
}
@end

@implementation Warehouse {
  StockItem *_root;
}

- (void)addProduct:(Product *)product {
  if ([self itemWithCode:product.code])
    return;
  StockItem *item = [StockItem new];
  item.product = product;
  if (_root)
    [_root insertItem:item];
  else
    _root = item;
}

- (StockItem *)itemWithCode:(ProductCode *)code {
  StockItem *item = _root;
  while (item) {
    long order = [code compare:item.product.code];
    if (order == 0)
      break;
    item = order < 0 ? item.earlier : item.later;
  }
  return item;
}

- (BOOL)adjustQuantityOfCode:(ProductCode *)code by:(long)change {
  StockItem *item = [self itemWithCode:code];
  if (!item || item.quantity + change < 0)
    return NO;
  BOOL wasLow = item.needsReorder;
  item.quantity += change;
  if (item.needsReorder == wasLow)
    return YES;

  id<WarehouseDelegate> delegate = self.delegate;
  if (wasLow && [delegate respondsToSelector:@selector(warehouse:didRestockItem:)])
    [delegate warehouse:self didRestockItem:item];
  if (!wasLow && [delegate respondsToSelector:@selector(warehouse:didRunLowOnItem:)])
    [delegate warehouse:self didRunLowOnItem:item];
  return YES;
}

- (long)totalValue {
  __block long total = 0;
  [_root enumerateItemsUsingBlock:^(StockItem *item) {
    total += [item.product valueOfQuantity:item.quantity];
  }];
  return total;
}
@end
