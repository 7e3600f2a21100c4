// What GNUstep Base does with the runtime that its own tests do not notice.
// RUN: rm -rf %t.bundle && mkdir -p %t.bundle/Resources
// RUN: echo '{NSExecutable = Extra; NSPrincipalClass = Extra;}' > %t.bundle/Resources/Info-gnustep.plist
// RUN: %cc -fexceptions -DBUNDLE -shared %s -o %t.bundle/Extra -framework Foundation
// RUN: %cc -fexceptions -O2 %s -o %t -framework Foundation && env BUNDLE=%t.bundle %t
// RUN: %cc -fexceptions -O0 --no-plugin %s -o %t.stock -framework Foundation && env BUNDLE=%t.bundle %t.stock
// RUN: llvm-readelf -d %t | not grep objcfast-root
// RUN: env NSZombieEnabled=YES CASE=zombies_speak %t 2>&1 | FileCheck %s
#import <Foundation/Foundation.h>

#ifdef BUNDLE

@interface Extra : NSObject
@end
@implementation Extra
@end

@implementation NSString (Extra)
- (NSString *)doubled {
  return [self stringByAppendingString:self];
}
@end

#else

#include "check.h"

#include <objc/objc-arc.h>

static int deallocs, notices, overrides;

@interface Item : NSObject
@property(nonatomic) int count;
@end

@implementation Item
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
  notices += [change[NSKeyValueChangeNewKey] intValue];
}
- (NSRect)grow:(NSRect)rect by:(float)margin {
  return NSInsetRect(rect, -margin, -margin);
}
@end

static void observers_hear_a_hot_setter(void) {
  Item *item = [Item new], *observer = [Item new];
  @autoreleasepool {
    for (int i = 0; i < 3000; i++) {
      if (i == 1000)
        [item addObserver:observer
               forKeyPath:@"count"
                  options:NSKeyValueObservingOptionNew
                  context:0];
      if (i == 2000)
        [item removeObserver:observer forKeyPath:@"count"];
      item.count = 2;
    }
    CHECK(notices == 2000 && [item class] == [Item class]);
  }
  [item release];
  [observer release];
  CHECK_EQ(deallocs, 2);
}

static void copies_die(void) {
  Item *item = [[Item new] retain];
  item.count = 7;
  Item *copy = NSCopyObject(item, 0, NULL);
  CHECK(copy.count == 7 && [copy retainCount] == 1);
  [copy release];
  CHECK_EQ(deallocs, 1);
}

static void instances_know_their_size(void) {
  @autoreleasepool {
    CHECK_EQ([[[Item new] autorelease] sizeOfInstance], 32);
    for (NSUInteger length = 20; length < 1000000; length *= 10) {
      NSString *padded = [@"" stringByPaddingToLength:length withString:@"x" startingAtIndex:0];
      NSString *text = [NSString stringWithFormat:@"%@", padded];
      CHECK([text sizeOfInstance] > 0 && [text sizeOfInstance] < 3 * length + 100);
    }
  }
}

static void zombies_speak(void) {
  if (!NSZombieEnabled && !getenv("NSZombieEnabled"))
    return;
  @autoreleasepool {
    Item *item = [Item new];
    item.count = 1;
    [item release];
    // CHECK: -[Item retain]: message sent to deallocated instance
    objc_retain(item);
  }
}

@interface StandIn : NSProxy
@property(assign) Item *target;
@end

@implementation StandIn
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
  return [_target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
  [invocation invokeWithTarget:_target];
}
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

static void proxies_forward_and_die(void) {
  id weak;
  @autoreleasepool {
    StandIn *proxy = [[StandIn alloc] autorelease];
    proxy.target = [[Item new] autorelease];
    objc_initWeak(&weak, proxy);
    Item *item = objc_loadWeak(&weak);
    item.count = 3;
    CHECK_EQ(item.count, 3);
    CHECK(NSEqualRects([item grow:NSMakeRect(1, 1, 1, 1) by:1], NSMakeRect(0, 0, 3, 3)));
  }
  CHECK(deallocs == 2 && objc_loadWeakRetained(&weak) == nil);
}

static void unknown_messages_raise(void) {
  @autoreleasepool {
    NSString *name = nil;
    @try {
      [(id)[[Item new] autorelease] length];
    } @catch (NSException *exception) {
      name = exception.name;
    }
    CHECK([name isEqual:NSInvalidArgumentException]);
  }
}

static void bundles_bring_classes_and_categories(void) {
  @autoreleasepool {
    SEL doubled = NSSelectorFromString(@"doubled");
    CHECK(![@"ab" respondsToSelector:doubled]);
    NSBundle *bundle = [NSBundle bundleWithPath:@(getenv("BUNDLE"))];
    CHECK([bundle load] && [NSBundle bundleForClass:[bundle principalClass]] == bundle);
    CHECK([[@"ab" performSelector:doubled] isEqual:@"abab"]);
  }
}

@interface Watched : Item
@end
@implementation Watched
- (id)autorelease {
  overrides++;
  return [super autorelease];
}
@end

static IMP plain_init;

static id counted_init(id self, SEL _cmd) {
  overrides += object_getClass(self) == [Item class];
  return plain_init(self, _cmd);
}

static void overrides_and_swizzles_run_once(void) {
  @autoreleasepool {
    [[Watched new] autorelease];
    [(Watched *)[Watched new] performSelector:@selector(autorelease)];
  }
  CHECK(overrides == 2 && deallocs == 2);
  Method init = class_getInstanceMethod([NSObject class], @selector(init));
  for (int i = 0; i < 2000; i++) {
    if (i == 1000)
      plain_init = method_setImplementation(init, (IMP)counted_init);
    [[[Item alloc] init] release];
  }
  CHECK_EQ(overrides, 1002);
}

RUN_CASES(CASE(observers_hear_a_hot_setter), CASE(copies_die), CASE(instances_know_their_size),
          CASE(zombies_speak), CASE(proxies_forward_and_die), CASE(unknown_messages_raise),
          CASE(bundles_bring_classes_and_categories), CASE(overrides_and_swizzles_run_once))

#endif
