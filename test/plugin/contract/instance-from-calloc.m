// An instance made with calloc and object_setClass is counted and freed like any other.
// RUN: %check_optimised
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

static int freed;
@interface Node : NSObject
@property(nonatomic) long value;
@end
@implementation Node
- (void)dealloc {
  freed++;
  [super dealloc];
}
@end

int main(void) {
  Class cls = [Node class];
  for (int i = 0; i < 1000; i++) {
    Node *node = calloc(1, class_getInstanceSize(cls));
    object_setClass(node, cls);
    @autoreleasepool {
      node = [[node init] autorelease];
      [node retain].value = i;
    }
    CHECK(freed == i && node.value == i && [node retainCount] == 1);
    [node release];
    CHECK(freed == i + 1);
  }
}
