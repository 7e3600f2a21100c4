// Swizzles a method of a class with 5,000 subclasses 10,000 times.
#include "../load.h"

@interface Base : NSObject
@end
@implementation Base
- (long)value {
  return 1;
}
@end

static long two(id self, SEL _cmd) { return 2; }

static long run(long swizzles) {
  add_subclasses([Base class], scaled(5000));
  Base *object = [Base new];
  Method method = class_getInstanceMethod([Base class], @selector(value));
  IMP other = (IMP)two;
  long total = 0;
  for (long i = 0; i < swizzles; i++) {
    other = method_setImplementation(method, other);
    total += [object value];
  }
  return total;
}

int main(void) { return measure(run, scaled(10000)); }
