// A super send that finds no method goes through +resolveInstanceMethod: instead of being dropped.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int resolved;
static int supplied(id self, SEL cmd) { return 70; }

@interface Lazy : NSObject
@end
@interface Lazy (Promised)
- (int)amount;
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)sel {
  if (!sel_isEqual(sel, @selector(amount)))
    return [super resolveInstanceMethod:sel];
  resolved++;
  return class_addMethod([Lazy class], sel, (IMP)supplied, "i16@0:8");
}
@end

@interface Eager : Lazy
@end
@implementation Eager
- (int)amount {
  return [super amount] + 7;
}
@end

int main(void) {
  Eager *eager = [Eager new];
  CHECK([eager amount] == 77);
  CHECK([eager amount] == 77);
  CHECK(resolved == 1);
  [eager release];
  return 0;
}
