// Evaluates a random expression tree over boxed integers: polymorphic sends and type tests.
#include "../harness.h"
#include <objc/NSObject.h>

@interface Number : NSObject
@property(nonatomic) unsigned value;
@end
@implementation Number
+ (Number *)with:(unsigned)value {
  Number *number = [self new];
  number.value = value;
  return number;
}
@end

@protocol Expression <NSObject>
- (Number *)evaluateWith:(Number *)argument;
@end

@interface Constant : Number <Expression>
@end
@implementation Constant
- (Number *)evaluateWith:(Number *)argument {
  return self;
}
@end

@interface Argument : NSObject <Expression>
@end
@implementation Argument
- (Number *)evaluateWith:(Number *)argument {
  return argument;
}
@end

@interface Sum : NSObject <Expression>
@property(nonatomic, strong) id<Expression> left, right;
@end
@implementation Sum
- (unsigned)combine:(unsigned)a with:(unsigned)b {
  return a + b;
}
- (Number *)evaluateWith:(Number *)argument {
  Number *left = [self.left evaluateWith:argument], *right = [self.right evaluateWith:argument];
  return [Number with:[self combine:left.value with:right.value]];
}
@end

@interface Product : Sum
@end
@implementation Product
- (unsigned)combine:(unsigned)a with:(unsigned)b {
  return a * b + [super combine:a with:1];
}
@end

@interface Choice : Sum
@end
@implementation Choice
- (Number *)evaluateWith:(Number *)argument {
  Number *test = [self.left evaluateWith:argument];
  return [test isKindOfClass:[Constant class]] || test.value & 4 ? [self.right evaluateWith:test]
                                                                 : test;
}
@end

static id<Expression> grow(int depth, unsigned *seed) {
  unsigned roll = (*seed = *seed * 1664525 + 1013904223) >> 16;
  if (depth == 0)
    return roll & 1 ? [Argument new] : (Constant *)[Constant with:roll];
  Class kinds[] = {[Sum class], [Product class], [Choice class]};
  Sum *node = [[kinds[roll % 3] alloc] init];
  node.left = grow(depth - 1, seed);
  node.right = grow(depth - 1, seed);
  return node;
}

static long run(long rounds) {
  unsigned seed = 1;
  id<Expression> program = grow(9, &seed);
  long sum = 0;
  for (unsigned i = 0; i < rounds; i++)
    @autoreleasepool {
      sum += [program evaluateWith:[Number with:i]].value;
    }
  return sum;
}

int main(void) { return measure(run, 8000); }
