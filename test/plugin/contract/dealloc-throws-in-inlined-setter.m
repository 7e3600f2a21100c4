// An exception from the old value's -dealloc reaches a handler around the setter.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

static id problem;
@interface Value : NSObject
@property(nonatomic) int fails;
@end
@implementation Value
- (void)dealloc {
  if (_fails)
    @throw problem;
}
@end

@interface Holder : NSObject
@property(nonatomic, strong) Value *value;
@end
@implementation Holder
@end

static NOINLINE void fill(Holder *h, int fails) {
  Value *v = [Value new];
  v.fails = fails;
  h.value = v;
}

int main(void) {
  problem = [NSObject new];
  Holder *holder = [Holder new];
  long caught = 0;
  for (long i = 0; i < 1000; i++) {
    fill(holder, i % 100 == 99);
    @try {
      holder.value = nil;
    } @catch (id e) {
      caught++;
    }
  }
  CHECK_EQ(caught, 10);
}
