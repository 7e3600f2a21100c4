// Does a little of everything that the OBJC_* options report on.
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>

@interface Person : NSObject
@property long age;
@end
@implementation Person
+ (void)load {
}
+ (void)initialize {
}
@end

@interface Person (Extra)
@end
@implementation Person (Extra)
+ (void)load {
}
@end

@interface Pooled : NSObject
@end
@implementation Pooled
+ (id)allocWithZone:(struct _NSZone *)zone {
  return class_createInstance(self, 24);
}
- (id)retain {
  return [super retain];
}
@end

@interface Child : Person
@property(assign) id helper;
@end
@implementation Child
- (id)forwardingTargetForSelector:(SEL)selector {
  return _helper;
}
@end

@interface Helper : NSObject
@end
@implementation Helper
- (void)help {
}
@end

static void step(const char *title) { fprintf(stderr, "== %s\n", title); }

int main(void) {
  step("root");
  [[NSObject alloc] release];
  step("first");
  [[[Person alloc] init] release];
  step("second");
  [[[Person alloc] init] release];
  step("warm-up");
  [[Pooled alloc] release];
  step("override");
  [[Pooled alloc] release];
  step("children");
  static Child *volatile child;
  static Helper *volatile helper;
  child = [Child new];
  child.helper = helper = [Helper new];
  step("sends");
  for (int i = 0; i < 2; i++)
    child.age = i;
  [(id)child help];
  step("pools");
  @autoreleasepool {
    [[Person new] autorelease];
  }
  [[helper retain] autorelease];
  step("end");
  return 0;
}
