// The owner of an inner pointer lives until the pool ends, even when the getter is inlined.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

static int freed;
@interface Path : NSObject
@property(nonatomic, readonly) char *points __attribute__((objc_returns_inner_pointer));
@end
@implementation Path
+ (instancetype)path {
  Path *path = [self new];
  path->_points = calloc(1, 64);
  return path;
}
- (void)dealloc {
  free(_points);
  freed++;
}
@end

static NOINLINE void draw(char *points, int expected) {
  CHECK(freed == expected && points[0] == 0);
}

int main(void) {
  for (int i = 0; i < 2000; i++) {
    @autoreleasepool {
      char *points = [Path path].points;
      draw(points, i);
    }
    CHECK(freed == i + 1);
  }
}
