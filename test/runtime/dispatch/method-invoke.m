// method_invoke calls the method that it is given, whatever the receiver, nil included.
// RUN: %check_program
#import <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

#include "check.h"

struct call {
  id receiver;
  SEL selector;
  long argument;
};

@interface Echo : NSObject
@end
@implementation Echo
+ (long)twice:(long)number {
  return 2 * number;
}
+ (struct call)echo:(long)argument {
  return (struct call){self, _cmd, argument};
}
@end

static void invoke_on(id receiver) {
  Method twice = class_getClassMethod([Echo class], @selector(twice:));
  CHECK_EQ(((long (*)(id, Method, long))method_invoke)(receiver, twice, 4), 8);
  Method echo = class_getClassMethod([Echo class], @selector(echo:));
  struct call call = ((struct call(*)(id, Method, long))method_invoke_stret)(receiver, echo, 7);
  CHECK(call.receiver == receiver && sel_isEqual(call.selector, @selector(echo:)));
  CHECK_EQ(call.argument, 7);
}

int main(void) {
  invoke_on([Echo class]);
  invoke_on(nil);
}
