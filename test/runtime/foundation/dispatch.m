// Forwarding hooks, slots and per-object methods, as Foundation uses them.
// RUN: %check_program
#include "Inputs/foundation.h"

@interface NSProxy (Forwarded)
- (long)value;
- (double)scale:(double)factor;
@end

static Thing *target;
static int closures;

static id redirect(id receiver, SEL selector) {
  return sel_isEqual(selector, @selector(value)) ? target : nil;
}

static double twice(id self, SEL _cmd, double factor) { return 2 * factor; }
static double thrice(id self, SEL _cmd, double factor) { return 3 * factor; }

static IMP make_closure(id receiver, SEL selector) {
  CHECK_STR(sel_getType_np(selector), "d24@0:8d16");
  return closures++ ? (IMP)thrice : (IMP)twice;
}

static void forwarding_asks_both_hooks_every_time(void) {
  objc_proxy_lookup = redirect;
  __objc_msg_forward2 = make_closure;
  NSProxy *proxy = [NSProxy alloc];
  for (long i = 1; i <= 2; i++) {
    target = [Thing new];
    target->value = i;
    CHECK_EQ([proxy value], i);
    [target release];
  }
  CHECK([proxy scale:1.5] == 3 && [proxy scale:1.5] == 4.5 && closures == 2);
  CHECK(!class_respondsToSelector(object_getClass(proxy), @selector(scale:)));
  [proxy release];
}

static long seven(id self, SEL _cmd) { return 7; }

static void slots_are_methods_until_the_version_moves(void) {
  Method method = class_getInstanceMethod([Thing class], @selector(value));
  uint64_t version = 0;
  CHECK((Method)objc_get_slot2([Thing class], @selector(value), &version) == method);
  CHECK(version != 0 && version == objc_method_cache_version);
  CHECK(objc_get_slot2([Thing class], @selector(scale:), NULL) == NULL);

  const struct objc_slot *slot = objc_get_slot([Thing class], @selector(value));
  CHECK(slot->method == method_getImplementation(method));
  CHECK_STR(slot->types, "q16@0:8");
  CHECK(objc_get_slot([Thing class], @selector(scale:)) == NULL);

  method_setImplementation(method, (IMP)seven);
  CHECK(objc_method_cache_version != version);
  CHECK(objc_get_slot([Thing class], @selector(value))->method == (IMP)seven);
  version = objc_method_cache_version;
  class_addMethod([Thing class], @selector(init), (IMP)seven, "q16@0:8");
  CHECK(objc_method_cache_version != version);
}

static void per_object_methods_do_not_show(void) {
  Thing *observed = [Thing new], *other = [Thing new];
  CHECK(object_addMethod_np(observed, @selector(value), (IMP)seven, "q16@0:8"));
  CHECK([observed value] == 7 && [other value] == 0);
  CHECK(object_getClass(observed) == [Thing class]);
  // Key-value observing finds the real class in the first word, and hangs its state on that.
  Class hidden = *(Class *)observed;
  CHECK(hidden != [Thing class] && ((Class *)hidden)[1] == [Thing class]);
  @synchronized(hidden) {
    objc_setAssociatedObject(hidden, &target, other, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  }
  CHECK(objc_getAssociatedObject(hidden, &target) == other);
  [other release];
  [observed release];
  CHECK_EQ(sent.deallocs, 2);
}

static void offsets_do_not_make_another_signature(void) {
  sel_registerTypedName_np("scale:", "d32@0:8d16");
  const char *types[3];
  CHECK_EQ(sel_copyTypes_np("scale:", types, 3), 1);
  sel_registerTypedName_np("scale:", "d@:[2d]");
  sel_registerTypedName_np("scale:", "d@:[3d]");
  CHECK_EQ(sel_copyTypes_np("scale:", types, 3), 3);
}

static void method_lists_end_in_null(void) {
  unsigned count;
  Method *methods = class_copyMethodList([Thing class], &count);
  CHECK(count == 1 && methods[1] == NULL);
  free((void *)methods);
}

RUN_CASES(CASE(forwarding_asks_both_hooks_every_time),
          CASE(slots_are_methods_until_the_version_moves), CASE(per_object_methods_do_not_show),
          CASE(offsets_do_not_make_another_signature), CASE(method_lists_end_in_null))
