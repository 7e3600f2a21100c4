#include "Stack.h"

@interface StackCell : NSObject
@property(nonatomic, strong) id object;
@property(nonatomic, strong) StackCell *below;
@end

@implementation StackCell
@end

@implementation Stack {
  StackCell *_top;
}

- (BOOL)isEmpty {
  return _top == nil;
}

- (void)push:(id)object {
  StackCell *cell = [StackCell new];
  cell.object = object;
  cell.below = _top;
  _top = cell;
}

- (id)pop {
  id object = _top.object;
  _top = _top.below;
  return object;
}

- (void)removeAllObjects {
  while (!self.empty)
    [self pop];
}

- (void)enumerateObjectsUsingBlock:(void (^)(id))block {
  for (StackCell *cell = _top; cell; cell = cell.below)
    block(cell.object);
}
@end
