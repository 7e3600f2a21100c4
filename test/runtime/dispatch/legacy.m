// Code built for legacy dispatch looks a slot up and calls its function, with the same results.
//
// RUN: %check_program -Xclang -fobjc-dispatch-method=legacy
// RUN: %cc -Xclang -fobjc-dispatch-method=legacy --no-plugin -S -emit-llvm %s -o - | FileCheck %s
// CHECK: @objc_msg_lookup_sender
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  long words[4];
} Wide;

@interface Target : NSObject
@property long number;
- (Wide)wide;
- (long double)precise;
@end
@implementation Target
- (Wide)wide {
  return (Wide){{1, 2, 3, _number}};
}
- (long double)precise {
  return _number + 0.5L;
}
@end

static Target *target;

@interface Relay : NSObject
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
  return target;
}
@end

static long replacement(id self, SEL _cmd) { return -1; }

int main(void) {
  target = [Target new];
  target.number = 7;
  Target *volatile receivers[] = {target, (id)[Relay new], nil};
  for (int i = 0; i < 300; i++) {
    Target *each = receivers[i % 3];
    CHECK_EQ(each.number, each ? 7 : 0);
    CHECK_EQ(each.wide.words[3], each ? 7 : 0);
    CHECK(each.precise == (each ? 7.5L : 0));
  }
  method_setImplementation(class_getInstanceMethod([Target class], @selector(number)),
                           (IMP)replacement);
  CHECK_EQ(receivers[0].number, -1);
  [receivers[1] release];
  return 0;
}
