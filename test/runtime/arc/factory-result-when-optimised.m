// Under ARC, an object returned by a class method is non-nil, stays alive, and dies exactly once.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int live;

@interface Product : NSObject
@property(nonatomic) int serial;
@end
@implementation Product
+ (instancetype)productWithSerial:(int)serial {
  Product *product = [[self alloc] init];
  product.serial = serial;
  return product;
}
+ (instancetype)newRaw {
  live++;
  return class_createInstance(self, 0);
}
- (instancetype)init {
  live++;
  return [super init];
}
- (void)dealloc {
  live--;
}
@end

int main(void) {
  @autoreleasepool {
    for (int i = 1; i <= 100; i++) {
      Product *product = [Product productWithSerial:i];
      CHECK(product != nil && product.serial == i);
      (void)[Product productWithSerial:0];
      (void)[Product newRaw];
    }
  }
  CHECK(live == 0);
  return 0;
}
