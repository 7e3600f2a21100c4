#include "Shop.h"

@implementation Shop
- (instancetype)init {
  if ((self = [super init])) {
    _store = [Warehouse new];
    _store.delegate = self;
    _depot = [Warehouse new];
    _history = [History new];
  }
  return self;
}

- (void)submit:(id<Command>)command {
  if (![self.history performCommand:command])
    _refusals++;
}

- (void)sell:(long)quantity ofCodes:(ProductCode *__strong *)codes count:(long)count {
  CommandGroup *sale = [CommandGroup new];
  for (long i = 0; i < count; i++)
    [sale addCommand:[AdjustCommand commandWithWarehouse:self.store
                                                    code:codes[i]
                                                  change:-quantity]];
  [self submit:sale];
}

- (void)receive:(long)quantity ofCode:(ProductCode *)code {
  [self submit:[AdjustCommand commandWithWarehouse:self.depot code:code change:quantity]];
}

- (void)transfer:(long)quantity ofCode:(ProductCode *)code {
  CommandGroup *transfer = [CommandGroup new];
  [transfer addCommand:[AdjustCommand commandWithWarehouse:self.store code:code change:quantity]];
  [transfer addCommand:[AdjustCommand commandWithWarehouse:self.depot code:code change:-quantity]];
  [self submit:transfer];
}

- (void)setPrice:(long)price ofCode:(ProductCode *)code {
  Product *product = [self.store itemWithCode:code].product;
  if (product)
    [self submit:[[RepriceCommand alloc] initWithProduct:product price:price]];
}

- (void)warehouse:(Warehouse *)warehouse didRunLowOnItem:(StockItem *)item {
  if ([self.depot itemWithCode:item.product.code].needsReorder)
    _alerts++;
}
@end
