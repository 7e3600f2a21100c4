// A -dealloc that is added to, or replaced in, a busy class runs before the ivars go.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

@interface View : NSObject
@property(nonatomic, strong) id child;
@end
@implementation View
@end

static int hooks;
static void (*original)(__unsafe_unretained id, SEL);

int main(void) {
  SEL dealloc = sel_registerName("dealloc");
  for (int i = 0; i < 2000; i++) {
    if (i == 1000) {
      original = (void (*)(id, SEL))class_getMethodImplementation([View class], dealloc);
      class_replaceMethod([View class], dealloc,
                          imp_implementationWithBlock(^(__unsafe_unretained View *view) {
                            @autoreleasepool {
                              hooks += view.child != nil;
                            }
                            original(view, dealloc);
                          }),
                          "v@:");
    }
    __weak id child;
    @autoreleasepool {
      View *view = [[View alloc] init];
      view.child = [NSObject new];
      child = view.child;
    }
    CHECK(child == nil);
  }
  CHECK(hooks == 1000);
}
