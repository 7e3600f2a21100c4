// Marker methods open the fast paths; overrides and late swizzles close them.
// RUN: %check_program
#include "Inputs/foundation.h"

static void live_and_die(Class cls) {
  id object = objc_alloc_init(cls);
  objc_release(objc_retain(object));
  @autoreleasepool {
    objc_autorelease(object);
  }
}

static void marked_methods_are_skipped(void) {
  live_and_die([Thing class]);
  memset(&sent, 0, sizeof sent);
  live_and_die([Thing class]);
  CHECK_EQ(sent.allocs + sent.inits + sent.retains + sent.releases + sent.autoreleases, 0);
  // No marker covers Foundation's -dealloc.
  CHECK_EQ(sent.deallocs, 1);
}

static void unmarked_root_is_sent_everything(void) {
  id proxy = objc_alloc(objc_getClass("NSProxy"));
  objc_release(objc_retain(proxy));
  @autoreleasepool {
    objc_autorelease(proxy);
  }
  CHECK(sent.retains == 1 && sent.releases == 2 && sent.autoreleases == 1 && sent.deallocs == 1);
}

static int overrides;

@interface Watched : NSObject
@end
@implementation Watched
- (id)autorelease {
  overrides++;
  return [super autorelease];
}
@end

static void autorelease_override_runs_once(void) {
  @autoreleasepool {
    objc_autorelease([Watched new]);
    CHECK_EQ(overrides, 1);
    [[Watched new] autorelease];
    CHECK_EQ(overrides, 2);
    CHECK_EQ(objc_arc_autorelease_count_np(), 2);
  }
  CHECK_EQ(sent.deallocs, 2);
}

static void autorelease_override_sent_by_hand_runs_once(void) {
  @autoreleasepool {
    SEND(id, [Watched new], @selector(autorelease));
    CHECK_EQ(overrides, 1);
  }
  CHECK_EQ(sent.deallocs, 1);
}

static IMP replaced;

static id count_and_continue(id self, SEL _cmd, void *zone) {
  overrides++;
  return ((id(*)(id, SEL, void *))replaced)(self, _cmd, zone);
}

static void late_swizzles_of_the_root_are_honoured(void) {
  Class root = [NSObject class];
  Method methods[] = {
    class_getClassMethod(root, @selector(allocWithZone:)),
    class_getInstanceMethod(root, @selector(init)),
    class_getInstanceMethod(root, @selector(retain)),
    class_getInstanceMethod(root, @selector(autorelease))
  };
  for (size_t i = 0; i < COUNT_OF(methods); i++) {
    live_and_die([Thing class]);
    replaced = method_setImplementation(methods[i], (IMP)count_and_continue);
    live_and_die([Thing class]);
    CHECK_EQ(overrides, i + 1);
    method_setImplementation(methods[i], replaced);
  }
}

static void an_override_of_a_warm_class_covers_created_instances(void) {
  for (int i = 0; i < 3; i++)
    object_dispose(class_createInstance([Thing class], 8));
  replaced = class_getMethodImplementation([Thing class], @selector(retain));
  class_addMethod([Thing class], @selector(retain), (IMP)count_and_continue, "@16@0:8");
  id thing = class_createInstance([Thing class], 8);
  objc_release(objc_retain(thing));
  CHECK_EQ(overrides, 1);
  objc_release(thing);
}

RUN_CASES(CASE(marked_methods_are_skipped), CASE(unmarked_root_is_sent_everything),
          CASE(autorelease_override_runs_once), CASE(autorelease_override_sent_by_hand_runs_once),
          CASE(late_swizzles_of_the_root_are_honoured),
          CASE(an_override_of_a_warm_class_covers_created_instances))
