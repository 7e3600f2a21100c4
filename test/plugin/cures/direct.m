// A direct method works in a category, and no direct member is known to the runtime.
// RUN: %enter_scratch
// RUN: %cc -DCLASS -g -c %s -o class.o
// RUN: %cc --no-plugin %s class.o -o stock && %run ./stock
// RUN: %cc -DCLASS -O2 -fobjc-arc -c %s -o class.o
// RUN: %cc -O2 %s class.o -o program && %run ./program
// RUN: %cc -DCLASS -x objective-c-header %s -o class.pch
// RUN: %cc -include-pch class.pch -c -x objective-c /dev/null -o class.o
// RUN: %cc %s class.o -o precompiled && %run ./precompiled
#import <objc/NSObject.h>
#include <objc/runtime.h>

#define DIRECT __attribute__((objc_direct))

@interface Counter : NSObject
@property(direct) int synthesised;
@property(direct, nonatomic) int written;
@property int ordinary;
- (int)add:(int)value DIRECT;
@end

@interface Counter (Fast)
@property(direct, readonly) int computed;
- (int)twice:(int)value DIRECT;
+ (int)three DIRECT;
- (int)dynamic;
@end

#ifdef CLASS
int early(Counter *counter) { return [counter twice:2]; }

@implementation Counter
@synthesize written = _written;
- (int)written {
  return _written + 1;
}
- (int)add:(int)value {
  return value + 1;
}
@end

@implementation Counter (Fast)
- (int)computed {
  return 5;
}
- (int)undeclared DIRECT {
  return 7;
}
- (int)twice:(int)value {
  return 2 * value;
}
+ (int)three {
  return 3;
}
- (int)dynamic {
  return [self twice:[self undeclared]];
}
@end
#else
#include "check.h"

int early(Counter *counter);

int main(void) {
  Counter *counter = [Counter new];
  counter.synthesised = counter.written = counter.ordinary = 8;
  CHECK(counter.synthesised == 8 && counter.written == 9 && counter.computed == 5);
  CHECK([counter twice:21] == 42 && [Counter three] == 3 && [counter add:1] == 2);
  CHECK([counter dynamic] == 14 && early(counter) == 4);

  const char *direct[] = {"synthesised", "setSynthesised:", "written",    "setWritten:",
                          "add:",        "twice:",          "undeclared", "computed"};
  for (size_t i = 0; i < COUNT_OF(direct); i++) {
    CHECK(![counter respondsToSelector:sel_registerName(direct[i])]);
    CHECK(!class_getProperty([Counter class], direct[i]));
  }
  CHECK(![Counter respondsToSelector:sel_registerName("three")]);
  CHECK(class_getProperty([Counter class], "ordinary"));
  [counter release];
}
#endif
