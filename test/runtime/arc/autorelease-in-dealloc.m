// Autoreleasing an object that is being deallocated does nothing, by any route.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>

static int deaths;

NOINLINE static id return_as_arc_does(id object) {
  return objc_retainAutoreleaseReturnValue(object);
}

@interface Small : NSObject
@end
@implementation Small
- (void)dealloc {
  [[self retain] autorelease];
  SEND(id, [self retain], @selector(autorelease));
  objc_retainAutorelease(self);
  return_as_arc_does(return_as_arc_does(self));
  objc_release(objc_retainAutoreleasedReturnValue(return_as_arc_does(self)));
  CHECK_EQ(objc_arc_autorelease_count_for_object_np(self), 0);
  deaths++;
  [super dealloc];
}
@end

@interface Large : Small {
  char outside_the_heap[100000];
}
@end
@implementation Large
@end

@interface Overriding : Small
@end
@implementation Overriding
- (id)autorelease {
  return [super autorelease];
}
@end

int main(void) {
  Class classes[] = {[Small class], [Large class], [Overriding class]};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    @autoreleasepool {
      [[classes[i] new] autorelease];
      [[classes[i] new] release];
    }
  CHECK_EQ(deaths, 2 * COUNT_OF(classes));
  return 0;
}
