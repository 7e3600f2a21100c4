// Misuse that the runtime can see aborts with a message that names the cause.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

@interface Bouncer : NSObject
@property(assign) id other;
@end
@implementation Bouncer
- (id)forwardingTargetForSelector:(SEL)selector {
  return _other;
}
@end

static void sends(void) {
  CHECK_ABORTS("-[NSObject absent]: unrecognized selector",
               SEND(void, [NSObject new], @selector(absent)));
  CHECK_ABORTS("+[Bouncer absent]: unrecognized selector",
               SEND(void, [Bouncer class], @selector(absent)));
  CHECK_ABORTS("tagged pointer whose tag has no class", [(id)0x17 hash]);
  CHECK_ABORTS("form a cycle", {
    Bouncer *one = [Bouncer new], *two = [Bouncer new];
    one.other = two;
    two.other = one;
    SEND(void, one, @selector(absent));
  });
}

static void lifetimes(void) {
#if !__has_feature(address_sanitizer) &&                                                           \
    !__has_feature(thread_sanitizer) // They report it themselves.
  id volatile freed = [NSObject new];
  [freed release];
  CHECK_ABORTS("released after it was freed", objc_release(freed));
  CHECK_ABORTS("released after it was freed", objc_release_fast_np(freed));
  CHECK_ABORTS("retained after it was freed", objc_retain(freed));
  CHECK_ABORTS("destroyed a second time", object_dispose(freed));
#endif
}

static void classes(void) {
  CHECK(!objc_allocateClassPair([NSObject class], "Bouncer", 0));
  CHECK_ABORTS("required class Absent", objc_getRequiredClass("Absent"));
}

static void sizes(void) {
  CHECK(!class_createInstance([NSObject class], SIZE_MAX - 8));
  Class huge = objc_allocateClassPair([NSObject class], "Huge", 0);
  CHECK(!class_addIvar(huge, "wraps", SIZE_MAX - 4, 3, "?"));
  CHECK(!class_addIvar(huge, "overflows", INT32_MAX, 3, "?"));
  CHECK(!class_addIvar(huge, "misaligned", 8, 200, "?"));
  CHECK_EQ(class_getInstanceSize(huge), sizeof(Class));
}

RUN_CASES(CASE(sends), CASE(lifetimes), CASE(classes), CASE(sizes))
