// A protocol answers what any object does.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>

@protocol Shape
@end

int main(void) {
  @autoreleasepool {
    id shape = @protocol(Shape);
    CHECK([shape isEqual:objc_getProtocol("Shape")] && ![shape isEqual:@protocol(NSObject)]);
    CHECK([shape hash] == [(id)objc_getProtocol("Shape") hash]);
    CHECK([shape isKindOfClass:[NSObject class]] && [shape respondsToSelector:@selector(hash)]);
    CHECK([shape self] == shape && [shape class] == objc_getClass("Protocol"));
    CHECK(strstr([[shape description] UTF8String], "<Protocol: "));
    [[[shape retain] autorelease] release];
  }
  return 0;
}
