// A method cache that is emptied or loses methods again and again stays right and does not grow.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/hooks.h>
#include <objc/message.h>
#include <objc/runtime.h>

#include <malloc.h>

@interface Able : NSObject
@end
@implementation Able
- (long)skill {
  return 1;
}
@end

@interface Unable : NSObject
@end
@implementation Unable
@end

@interface Child : Able
@end
@implementation Child
@end

static long resolutions;

static BOOL count_resolution(id self, SEL _cmd, SEL missing) { return resolutions++, NO; }
static BOOL resolve_nothing(id self, SEL _cmd, SEL missing) { return NO; }

static void repeat_without_growth(void (*change)(id)) {
  enum { WARM_UP = 10 };
  id child = [Child new];
  long before = 0;
  for (long i = 0; i < WARM_UP + scaled(2000); i++) {
    if (i == WARM_UP)
      before = (long)mallinfo2().uordblks;
    change(child);
  }
  CHECK_LT((long)mallinfo2().uordblks - before, 1024);
  [child release];
}

static void replace_resolver(id child) {
  Class meta = object_getClass([Child class]);
  class_replaceMethod(meta, @selector(resolveInstanceMethod:), (IMP)resolve_nothing, "c@::");
  CHECK(![child respondsToSelector:@selector(absent)]);
  class_replaceMethod(meta, @selector(resolveInstanceMethod:), (IMP)count_resolution, "c@::");
  resolutions = 0;
  for (int i = 0; i < 2; i++) {
    CHECK(![child respondsToSelector:@selector(absent)]);
    CHECK_EQ(SEND(long, child, @selector(skill)), 1);
  }
  CHECK_EQ(resolutions, 1);
}

static void lose_and_regain_method(id child) {
  class_setSuperclass([Child class], [Unable class]);
  CHECK(![child respondsToSelector:@selector(skill)]);
  CHECK(!class_getInstanceMethod([Child class], @selector(skill)));
  class_setSuperclass([Child class], [Able class]);
  CHECK([child respondsToSelector:@selector(skill)]);
  CHECK(class_getInstanceMethod([Child class], @selector(skill)));
  CHECK_EQ(SEND(long, child, @selector(skill)), 1);
}

static void resolver_changes(void) { repeat_without_growth(replace_resolver); }
static void superclass_changes(void) { repeat_without_growth(lose_and_regain_method); }

static long stand_in(id self, SEL _cmd) { return 2; }
static IMP forward_to_stand_in(id receiver, SEL selector) { return (IMP)stand_in; }

static id shared;

static void change_or_send(long thread) {
  Class parents[] = {[Unable class], [Able class]};
  for (long i = 0; i < scaled(20000); i++) {
    if (thread == 0) {
      class_setSuperclass([Child class], parents[i % 2]);
      continue;
    }
    for (int j = 0; j < 20; j++) {
      long answer = SEND(long, shared, @selector(skill));
      CHECK(answer == 1 || answer == 2);
    }
  }
}

static void method_comes_and_goes_under_senders(void) {
  __objc_msg_forward2 = forward_to_stand_in;
  shared = [Child new];
  run_threads(3, change_or_send);
  CHECK_EQ(SEND(long, shared, @selector(skill)), 1);
}

RUN_CASES(CASE(resolver_changes), CASE(superclass_changes),
          CASE(method_comes_and_goes_under_senders))
