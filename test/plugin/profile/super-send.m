// LLVM must not inline a method that a profile has shown it, since the result would leak.
// REQUIRES: native
// RUN: %enter_scratch
// RUN: %cc -O2 -fobjc-arc %s -fprofile-generate -o trained
// RUN: env LLVM_PROFILE_FILE=raw ./trained && llvm-profdata merge raw -o profile
// RUN: %cc -O2 -fobjc-arc %s -fprofile-use=profile -Rpass=objcfast -o used 2>&1 | FileCheck %s
// RUN: ./used
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

static int live;

@interface Base : NSObject
@end
@implementation Base
- (void)dealloc {
  live--;
}
- (Base *)child {
  live++;
  return [Base new];
}
@end

@interface Derived : Base
@end
@implementation Derived
- (Base *)child {
  // CHECK: super-send.m:[[@LINE+1]]:{{.*}} inlined -[Base child], behind a guard
  Base *child = [super child];
  return child ?: self;
}
@end

static Base *kept;

int main(void) {
  Base *parent = [Derived new];
  SEL selector = @selector(child);
  id (*volatile cached)(id, SEL) =
      (id(*)(id, SEL))class_getMethodImplementation([Base class], selector);
  for (int i = 0; i < 100000; i++) {
    @autoreleasepool {
      kept = [parent child];
      kept = cached(parent, selector);
    }
  }
  CHECK_EQ(live, 1);
}
