// A function's result skips the pool if all its callers are known to take it back.
// RUN: %optimise -fobjc-arc > %t.ll
// RUN: llvm-extract -S --func=chain %t.ll -o - | not grep autoreleaseReturnValue
// RUN: llvm-extract -S --func=single %t.ll -o - | grep autoreleaseReturnValue
// RUN: %cc -O2 -fobjc-arc %s -o %t && %run %t
#import <objc/NSObject.h>

#include "../../include/check.h"

static int live;

@interface Node : NSObject
@property(nonatomic) Node *next;
@end
@implementation Node
- (void)dealloc {
  live--;
}
@end

static __attribute__((noinline)) Node *chain(int length) {
  Node *first = [Node new];
  live++;
  if (length > 1)
    first.next = chain(length - 1);
  return first;
}

static __attribute__((noinline)) Node *single(void) {
  live++;
  return [Node new];
}

int main(void) {
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) Node *held = chain(3);
    CHECK_EQ(live, 3);
    held = nil;
    CHECK_EQ(live, 0);
    void *(*volatile from_c)(void) = (void *(*)(void))single;
    from_c();
    CHECK_EQ(live, 1);
  }
  CHECK_EQ(live, 0);
}
