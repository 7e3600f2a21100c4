// An -autorelease override that calls super runs once per send and does not recurse.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

static int autoreleases, deallocs;

@interface Watched : NSObject
@end
@implementation Watched
- (instancetype)autorelease {
  CHECK(++autoreleases <= 2);
  return [super autorelease];
}
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

int main(void) {
  @autoreleasepool {
    [[Watched new] autorelease];
    CHECK(autoreleases == 1);
    objc_autorelease([Watched new]);
    CHECK(autoreleases == 2 && deallocs == 0);
  }
  CHECK(deallocs == 2);
  return 0;
}
