// A send to super starts at the class's present superclass, wherever the send stands.
// RUN: %cxx -O0 %s -o %t && %run %t
// RUN: %cxx -O2 -fobjc-arc %s -o %t && %run %t
// RUN: %cxx -O2 -fno-PIE -no-pie -fobjc-legacy-dispatch %s -o %t && %run %t
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

struct Large {
  long values[5];
};

#define DEFINE_BASE(Name, number)                                                                  \
  @interface Name : NSObject                                                                       \
  @end                                                                                             \
  @implementation Name                                                                             \
  -(int)depth {                                                                                    \
    return number;                                                                                 \
  }                                                                                                \
  +(int)depth {                                                                                    \
    return 10 * number;                                                                            \
  }                                                                                                \
  -(id)base {                                                                                      \
    return [Name class];                                                                           \
  }                                                                                                \
  -(Large)large {                                                                                  \
    return {{number}};                                                                             \
  }                                                                                                \
  @end

DEFINE_BASE(Before, 1)
DEFINE_BASE(After, 2)

template <class Function> static int call(Function function) { return function(); }

@interface Moved : Before
@end

@implementation Moved
- (int)direct __attribute__((objc_direct)) {
  return [super depth];
}
- (void)expect:(int)depth {
  CHECK([super depth] == depth && super.depth == depth && [super large].values[0] == depth);
  CHECK_EQ([self direct], depth);
  Class base = [super base];
  CHECK_EQ([base depth], 10 * depth);
  int (^outer)(void) = ^{
    return ^{
      return [super depth];
    }();
  };
  CHECK_EQ(outer(), depth);
  CHECK_EQ(call([&] { return [super depth]; }), depth);
}
+ (int)outer {
  return [super depth];
}
@end

extern "C" {
@implementation Moved (Category)
- (int)inCategory {
  return [super depth];
}
@end
}

@interface Stays : Before
@end

@implementation Stays
- (int)outer {
  return [super depth];
}
@end

int main() {
  static Moved *moved = [Moved new];
  static Stays *stays = [Stays new];
  for (int depth = 1; depth <= 2; depth++) {
    for (int i = 0; i < 1000; i++) {
      [moved expect:depth];
      CHECK([Moved outer] == 10 * depth && [moved inCategory] == depth && [stays outer] == 1);
    }
    class_setSuperclass([Moved class], [After class]);
  }
}
