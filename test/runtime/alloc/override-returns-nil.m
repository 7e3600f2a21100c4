// When an overridden +alloc returns nil, [[X alloc] init] is nil and -init does not run.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int inits;

@interface Exhausted : NSObject
@end
@implementation Exhausted
+ (instancetype)alloc {
  return nil;
}
- (instancetype)init {
  inits++;
  return [super init];
}
@end

int main(void) {
  for (int i = 0; i < 3; i++) {
    CHECK([[Exhausted alloc] init] == nil);
    CHECK([Exhausted new] == nil);
  }
  CHECK(inits == 0);
  return 0;
}
