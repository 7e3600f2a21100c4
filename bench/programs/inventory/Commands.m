#include "Commands.h"
#include "Stack.h"

@interface AdjustCommand ()
@property(nonatomic, strong) Warehouse *warehouse;
@property(nonatomic, strong) ProductCode *code;
@property(nonatomic) long change;
@end

@implementation AdjustCommand
+ (instancetype)commandWithWarehouse:(Warehouse *)warehouse
                                code:(ProductCode *)code
                              change:(long)change {
  AdjustCommand *command = [[self alloc] init];
  command.warehouse = warehouse;
  command.code = code;
  command.change = change;
  return command;
}

- (BOOL)perform {
  return [self.warehouse adjustQuantityOfCode:self.code by:self.change];
}

- (void)revert {
  [self.warehouse adjustQuantityOfCode:self.code by:-self.change];
}
@end

@implementation RepriceCommand {
  Product *_product;
  long _newPrice, _oldPrice;
}

- (instancetype)initWithProduct:(Product *)product price:(long)price {
  if ((self = [super init])) {
    _product = product;
    _newPrice = price;
  }
  return self;
}

- (BOOL)perform {
  _oldPrice = _product.price;
  _product.price = _newPrice;
  return _newPrice != _oldPrice;
}

- (void)revert {
  _product.price = _oldPrice;
}
@end

@implementation CommandGroup {
  Stack<id<Command>> *_waiting, *_performed;
}

- (instancetype)init {
  if ((self = [super init])) {
    _waiting = [Stack new];
    _performed = [Stack new];
  }
  return self;
}

- (void)addCommand:(id<Command>)command {
  [_waiting push:command];
}

- (BOOL)perform {
  while (!_waiting.empty) {
    id<Command> command = [_waiting pop];
    if (![command perform]) {
      [_waiting push:command];
      [self revert];
      return NO;
    }
    [_performed push:command];
  }
  return YES;
}

- (void)revert {
  [_performed enumerateObjectsUsingBlock:^(id<Command> command) {
    [command revert];
    [self addCommand:command];
  }];
  [_performed removeAllObjects];
}
@end
