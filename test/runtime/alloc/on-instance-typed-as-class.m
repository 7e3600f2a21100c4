// An instance held in a Class variable, as a class mock is, receives -alloc as an ordinary message.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static id canned;

@interface ClassMock : NSObject
@end
@implementation ClassMock
- (id)alloc {
  return [canned retain];
}
- (id)allocWithZone:(struct _NSZone *)zone {
  return [canned retain];
}
@end

int main(void) {
  canned = [NSObject new];
  Class volatile posing = (Class)[ClassMock new];
  CHECK([posing alloc] == canned);
  CHECK([posing allocWithZone:NULL] == canned);
  CHECK([[posing alloc] init] == canned);
  [(id)posing release];
  return 0;
}
