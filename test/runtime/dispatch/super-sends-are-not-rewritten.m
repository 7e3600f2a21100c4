// Sends of alloc, init, retain and release to super skip the sender's own override.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int allocs, inits, retains, releases, deallocs;

@interface Counted : NSObject
@end
@implementation Counted
+ (instancetype)alloc {
  allocs++;
  return [super alloc];
}
+ (instancetype)newBypassing {
  return [[super alloc] init];
}
+ (instancetype)newThroughSelf {
  return [[self alloc] init];
}
- (instancetype)init {
  inits++;
  return [super init];
}
- (instancetype)retain {
  retains++;
  return [super retain];
}
- (oneway void)release {
  releases++;
  [super release];
}
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

int main(void) {
  Counted *first = [Counted newBypassing];
  CHECK(object_getClass(first) == [Counted class]);
  CHECK(allocs == 0 && inits == 1);
  Counted *second = [Counted newThroughSelf];
  CHECK(allocs == 1 && inits == 2);
  CHECK([first retain] == first);
  [first release];
  CHECK(retains == 1 && releases == 1 && deallocs == 0);
  [first release];
  [second release];
  CHECK(releases == 3 && deallocs == 2);
  return 0;
}
