// Builds with ARC and without.
#include "Shape.h"

#import <objc/runtime.h>

#include "ownership.h"
#include "room.h"

int live_shapes;

@implementation Shape
- (instancetype)init {
  live_shapes++;
  return [super init];
}
- (void)dealloc {
  live_shapes--;
#if !__has_feature(objc_arc)
  [_next release];
  [_shared release];
  [super dealloc];
#endif
}
- (Shape *)twin {
  return AUTORELEASED([self newTwin]);
}
- (Shape *)itself {
  return self;
}
- (Shape *)newTwin {
  Shape *twin = [Shape new];
  twin.sides = self.sides;
  return twin;
}
- (int)sidesOf:(Shape *)other after:(void (*)(void))action {
  action();
  return other.sides;
}
- (void)adopt:(Shape *)other thenThrow:(BOOL)throws {
  self.next = other;
  if (throws)
    @throw [Shape class];
}
- (const char *)command:(Shape *)other {
  return sel_getName(_cmd);
}
@end

@implementation Square
- (int)sides {
  return 4;
}
- (Shape *)twin {
  return [super twin];
}
@end
