// An override of alloc, allocWithZone:, init, retain, release, autorelease or dealloc runs on every
// send, even if it arrives once the fast path is hot.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

enum { TURNS = 20000, SWITCH_AT = 12345 };
enum { ALLOC, ALLOC_WITH_ZONE, INIT, RETAIN, RELEASE, AUTORELEASE, DEALLOC };
static const char *const names[] = {"alloc",   "allocWithZone:", "init",   "retain",
                                    "release", "autorelease",    "dealloc"};
static const long per_turn[] = {1, 1, 1, 2, 3, 1, 1};
static long calls[7];

@interface Middle : NSObject
@end
@implementation Middle
@end
@interface Plain : Middle
@end
@implementation Plain
@end

@interface Overriding : NSObject
@end
@implementation Overriding
+ (id)alloc {
  calls[ALLOC]++;
  return [super alloc];
}
+ (id)allocWithZone:(struct _NSZone *)zone {
  calls[ALLOC_WITH_ZONE]++;
  return [super allocWithZone:zone];
}
- (id)init {
  calls[INIT]++;
  return [super init];
}
- (id)retain {
  calls[RETAIN]++;
  return [super retain];
}
- (oneway void)release {
  calls[RELEASE]++;
  [super release];
}
- (id)autorelease {
  calls[AUTORELEASE]++;
  return [super autorelease];
}
- (void)dealloc {
  calls[DEALLOC]++;
  [super dealloc];
}
@end
@interface Inheriting : Overriding
@end
@implementation Inheriting
@end

#define ONE_LIFE(cls)                                                                              \
  @autoreleasepool {                                                                               \
    id o = [[cls alloc] init];                                                                     \
    [o retain];                                                                                    \
    objc_retain(o);                                                                                \
    [o release];                                                                                   \
    objc_release(o);                                                                               \
    [o autorelease];                                                                               \
  }

static int hooked;
static IMP original;
static id object_hook(id self, SEL _cmd) {
  calls[hooked]++;
  return ((id(*)(id, SEL))original)(self, _cmd);
}
static id zone_hook(id self, SEL _cmd, void *zone) {
  calls[hooked]++;
  return ((id(*)(id, SEL, void *))original)(self, _cmd, zone);
}
static void void_hook(id self, SEL _cmd) {
  calls[hooked]++;
  ((void (*)(id, SEL))original)(self, _cmd);
}

static NOINLINE void install(int which, Class cls) {
  BOOL root = class_getSuperclass(cls) == Nil;
  if (which <= ALLOC_WITH_ZONE)
    cls = object_getClass(cls);
  Method m = class_getInstanceMethod(cls, sel_registerName(names[which]));
  IMP hook = which == ALLOC_WITH_ZONE               ? (IMP)zone_hook
             : which == RELEASE || which == DEALLOC ? (IMP)void_hook
                                                    : (IMP)object_hook;
  hooked = which;
  original = method_getImplementation(m);
  if (root)
    method_setImplementation(m, hook);
  else
    CHECK(class_addMethod(cls, method_getName(m), hook, method_getTypeEncoding(m)));
}

static void hook_when_hot(int which, Class cls) {
  for (long i = 0; i < TURNS; i++) {
    if (i == SWITCH_AT)
      install(which, cls);
    ONE_LIFE(Plain)
  }
  CHECK_EQ(calls[which], (TURNS - SWITCH_AT) * per_turn[which]);
}

static void compiled_in(int which) {
  for (long i = 0; i < TURNS; i++) {
    ONE_LIFE(Plain) ONE_LIFE(Inheriting)
  }
  CHECK_EQ(calls[which], TURNS * per_turn[which]);
}

#define FOUR_WAYS(name, which)                                                                     \
  static void name##_compiled_in(void) { compiled_in(which); }                                     \
  static void name##_added_to_class(void) { hook_when_hot(which, [Plain class]); }                 \
  static void name##_added_to_superclass(void) { hook_when_hot(which, [Middle class]); }           \
  static void name##_swizzled_on_root(void) { hook_when_hot(which, [NSObject class]); }
FOUR_WAYS(alloc, ALLOC)
FOUR_WAYS(alloc_with_zone, ALLOC_WITH_ZONE)
FOUR_WAYS(init, INIT)
FOUR_WAYS(retain, RETAIN)
FOUR_WAYS(release, RELEASE)
FOUR_WAYS(autorelease, AUTORELEASE)
FOUR_WAYS(dealloc, DEALLOC)

static void new_reaches_overrides(void) {
  for (long i = 0; i < TURNS; i++)
    [[Inheriting new] release];
  CHECK_EQ(calls[ALLOC_WITH_ZONE], TURNS);
  CHECK_EQ(calls[INIT], TURNS);
}

@interface Cluster : NSObject
@end
@implementation Cluster
+ (id)alloc {
  return (id)[Inheriting alloc];
}
- (id)init {
  abort();
}
@end

static void alloc_returns_another_class(void) {
  id o = [[Cluster alloc] init];
  CHECK(object_getClass(o) == [Inheriting class]);
  CHECK_EQ(calls[INIT], 1);
  [o release];
}

@interface Exhausted : NSObject
@end
@implementation Exhausted
+ (id)alloc {
  return nil;
}
@end

static void alloc_returns_nil(void) { CHECK([[Exhausted alloc] init] == nil); }

@interface Substituting : NSObject
@end
@implementation Substituting
- (id)init {
  [self release];
  return (id)[Plain new];
}
@end

static void init_returns_another_object(void) {
  id o = [[Substituting alloc] init];
  CHECK(object_getClass(o) == [Plain class]);
  [o release];
}

RUN_CASES(CASE(new_reaches_overrides), CASE(alloc_returns_another_class), CASE(alloc_returns_nil),
          CASE(init_returns_another_object), CASE(alloc_compiled_in), CASE(alloc_added_to_class),
          CASE(alloc_added_to_superclass), CASE(alloc_swizzled_on_root),
          CASE(alloc_with_zone_compiled_in), CASE(alloc_with_zone_added_to_class),
          CASE(alloc_with_zone_added_to_superclass), CASE(alloc_with_zone_swizzled_on_root),
          CASE(init_compiled_in), CASE(init_added_to_class), CASE(init_added_to_superclass),
          CASE(init_swizzled_on_root), CASE(retain_compiled_in), CASE(retain_added_to_class),
          CASE(retain_added_to_superclass), CASE(retain_swizzled_on_root),
          CASE(release_compiled_in), CASE(release_added_to_class),
          CASE(release_added_to_superclass), CASE(release_swizzled_on_root),
          CASE(autorelease_compiled_in), CASE(autorelease_added_to_class),
          CASE(autorelease_added_to_superclass), CASE(autorelease_swizzled_on_root),
          CASE(dealloc_compiled_in), CASE(dealloc_added_to_class),
          CASE(dealloc_added_to_superclass), CASE(dealloc_swizzled_on_root))
