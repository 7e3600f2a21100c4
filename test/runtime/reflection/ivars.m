// Ivars can be found, and read and written as their ownership asks.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static int deallocs;

@interface Holder : NSObject {
@public
  id strong;
  __weak id weak;
  __unsafe_unretained id unretained;
  int small, neighbour;
  int : 3;
  long gap[20];
  id many[17];
}
@end
@implementation Holder
- (void)dealloc {
  deallocs++;
}
@end
@interface Heir : Holder
@end
@implementation Heir
@end

static Ivar ivar(const char *name) { return class_getInstanceVariable([Heir class], name); }

static void described(void) {
  Holder *holder = [Holder new];
  CHECK_STR(ivar_getTypeEncoding(ivar("gap")), "[20q]");
  CHECK_EQ(ivar_getOffset(ivar("small")), (char *)&holder->small - (char *)(__bridge void *)holder);
  CHECK(!ivar("absent") && !ivar("") && !ivar(NULL));
  unsigned count;
  Ivar *list = class_copyIvarList([Holder class], &count);
  CHECK(count == 7 && !list[7]);
  CHECK_STR(ivar_getName(list[6]), "many");
  free(list);
  CHECK(!class_copyIvarList([Heir class], &count) && count == 0);
}

static void ownership(void) {
  Holder *holder = [Holder new];
  @autoreleasepool {
    id value = [Holder new];
    object_setIvar(holder, ivar("strong"), value);
    object_setIvar(holder, ivar("weak"), value);
    object_setIvarWithStrongDefault(holder, ivar("unretained"), value);
    CHECK(object_getIvar(holder, ivar("weak")) == value && holder->unretained == value);
  }
  CHECK_EQ(deallocs, 0);
  object_setIvar(holder, ivar("strong"), nil);
  CHECK(deallocs == 1 && !holder->weak);
  CHECK(!object_getIvar(nil, ivar("strong")) && !object_getIvar(holder, NULL));
}

static void unknown_ownership(void) {
  Class made = objc_allocateClassPair([NSObject class], "Made", 0);
  class_addIvar(made, "slot", sizeof(id), 3, "@");
  objc_registerClassPair(made);
  id object = [made new];
  Ivar slot = class_getInstanceVariable(made, "slot");
  object_setIvarWithStrongDefault(object, slot, [Holder new]);
  CHECK_EQ(deallocs, 0);
  object_setIvarWithStrongDefault(object, slot, nil);
  CHECK_EQ(deallocs, 1);
  object_setIvar(object, slot, [Holder new]);
  CHECK_EQ(deallocs, 2);
}

static void small_scalar_by_name(void) {
  Holder *holder = [Holder new];
  holder->neighbour = -1;
  void *value;
  CHECK(object_setInstanceVariable(holder, "small", (void *)7) == ivar("small"));
  CHECK(object_getInstanceVariable(holder, "small", &value) && value == (void *)7);
  CHECK(holder->small == 7 && holder->neighbour == -1);
  CHECK(!object_getInstanceVariable(holder, "absent", &value) && !value);
}

static void layouts(void) {
  CHECK_STR((const char *)class_getIvarLayout([Holder class]), "\x01\xf0\x9f\x02");
  CHECK_STR((const char *)class_getWeakIvarLayout([Holder class]), "\x11");
  CHECK(!class_getIvarLayout([Heir class]));
  Class made = objc_allocateClassPair([NSObject class], "Made", 0);
  class_setWeakIvarLayout(made, (const uint8_t *)"\x21");
  objc_registerClassPair(made);
  class_setWeakIvarLayout(made, NULL);
  CHECK_STR((const char *)class_getWeakIvarLayout(made), "\x21");
  objc_disposeClassPair(made);
}

RUN_CASES(CASE(described), CASE(ownership), CASE(unknown_ownership), CASE(small_scalar_by_name),
          CASE(layouts))
