// A tagged pointer is an object wherever one is accepted, also at a site that is hot with real
// ones.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { TAG = 3 };
typedef struct {
  long words[4];
} Wide;

@interface Number : NSObject
@property(nonatomic) long value;
@property(strong) id strong;
@property(weak) id weak;
- (Wide)wide;
- (long double)precise;
@end
@implementation Number
- (Wide)wide {
  return (Wide){{1, 2, 3, self.value}};
}
- (long double)precise {
  return self.value;
}
@end

static int initializations;

@interface Small : Number
@end
@implementation Small
+ (void)initialize {
  initializations++;
}
- (long)value {
  return (long)self >> OBJC_SMALL_OBJECT_SHIFT;
}
- (long double)precise {
  return [super precise] + 0.5L;
}
@end

static Number *small(long value) {
  return (__bridge id)(void *)(value << OBJC_SMALL_OBJECT_SHIFT | TAG);
}

int main(void) {
  Class cls = objc_getClass("Small");
  CHECK(objc_registerSmallObjectClass_np(cls, TAG));
  CHECK(!objc_registerSmallObjectClass_np([Number class], TAG));
  CHECK(!objc_registerSmallObjectClass_np(cls, 0) && !objc_registerSmallObjectClass_np(cls, 8));

  Number *real = [Number new];
  for (long i = 0; i < 1000; i++) {
    real.value = i;
    BOOL is_small = i > 500 && i % 2;
    Number *each = is_small ? small(i) : real;
    CHECK(each.value == i && each.wide.words[3] == i && each.precise == i + is_small * 0.5L);
    CHECK([each isKindOfClass:[Number class]] && [each isKindOfClass:cls] == is_small);
    CHECK([each respondsToSelector:@selector(wide)] && [each self] == each);
  }
  CHECK_EQ(initializations, 1);
  CHECK(object_getClass(small(1)) == cls && [small(1) class] == cls && !object_isClass(small(1)));

  real.strong = small(7);
  real.weak = small(8);
  CHECK(real.strong == small(7) && real.weak == small(8));
  @try {
    @throw small(9);
  } @catch (Small *caught) {
    return caught.value != 9;
  }
}
