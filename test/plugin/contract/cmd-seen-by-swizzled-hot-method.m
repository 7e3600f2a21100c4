// A wrapper that is put on a hot method sees the real selector in _cmd, and so does a block in the
// method.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

static int wrapped, live;
@interface Client : NSObject
@end
@implementation Client
- (instancetype)init {
  live++;
  return [super init];
}
- (void)dealloc {
  live--;
}
- (id)echo:(id)value {
  return value ? value : [Client new];
}
- (id)checked:(id)value {
  void (^verify)(void) = ^{
    CHECK(sel_isEqual(_cmd, @selector(checked:)));
  };
  verify();
  return value;
}
@end

static id (*original)(id, SEL, id);
static id wrapper(id self, SEL _cmd, id value) {
  CHECK(sel_isEqual(_cmd, @selector(echo:)));
  wrapped++;
  return original(self, _cmd, value);
}

int main(void) {
  Client *client = [Client new];
  Method method = class_getInstanceMethod([Client class], @selector(echo:));
  for (int i = 0; i < 3000; i++) {
    if (i == 1000)
      original = (id(*)(id, SEL, id))method_setImplementation(method, (IMP)wrapper);
    if (i == 2000)
      method_setImplementation(method, (IMP)original);
    @autoreleasepool {
      CHECK([client checked:[client echo:i % 2 ? client : nil]] != nil);
    }
    CHECK(live == 1);
  }
  CHECK(wrapped == 1000 && [client self]);
}
