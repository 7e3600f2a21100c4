// A root class as small as configure scripts and test programs write them.
// RUN: %check_program
#include "check.h"

#include <objc/hooks.h>
#include <objc/objc-arc.h>

OBJC_ROOT_CLASS
@interface Bare {
  Class isa;
  short last;
}
@end

@implementation Bare
- (void)_ARCCompliantRetainRelease {
}
@end

@interface Tail : Bare {
  char first, second;
}
@end
@implementation Tail
@end

@interface Framed : Bare {
  struct frame {
    double x, y, width;
  } frame;
}
@end
@implementation Framed
@end

@compatibility_alias End Tail;

static void marker_alone_gives_counting(void) {
  id object = class_createInstance(objc_getClass("Tail"), 0);
  id weak;
  objc_initWeak(&weak, object);
  objc_release(objc_retain(object));
  CHECK(weak != nil);
  objc_release(object);
  CHECK(weak == nil);
}

static void ivars_use_the_superclass_padding(void) {
  Class tail = objc_getClass("Tail");
  CHECK_EQ(ivar_getOffset(class_getInstanceVariable(tail, "first")), sizeof(Class) + sizeof(short));
  CHECK_EQ(class_getInstanceSize(tail), 16);
}

static void structure_ivars_pass_by_address(void) {
  id object = class_createInstance(objc_getClass("Framed"), 0);
  object_setInstanceVariable(object, "frame", &(struct frame){1, 2, 3});
  void *value;
  object_getInstanceVariable(object, "frame", &value);
  CHECK(((struct frame *)value)->width == 3);
  object_dispose(object);
}

static void aliases_are_told_from_names(void) {
  CHECK(alias_getClass("End") == objc_getClass("Tail") && alias_getClass("Tail") == Nil);
}

static void tracing_hooks_are_refused(void) {
  CHECK_EQ(objc_registerTracingHook(@selector(dealloc), NULL), ENOTSUP);
}

RUN_CASES(CASE(marker_alone_gives_counting), CASE(ivars_use_the_superclass_padding),
          CASE(structure_ivars_pass_by_address), CASE(aliases_are_told_from_names),
          CASE(tracing_hooks_are_refused))
