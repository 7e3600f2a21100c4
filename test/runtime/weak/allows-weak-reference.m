// Each weak store asks a class that has -allowsWeakReference, and stores nil if it refuses.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>

static int asked;
static BOOL answer = YES;

@interface Choosy : NSObject
@end
@implementation Choosy
- (BOOL)allowsWeakReference {
  objc_sync_enter(self); // It would hang if the object's stripe were locked.
  objc_sync_exit(self);
  asked++;
  return answer && [super allowsWeakReference];
}
@end

@interface Heir : Choosy
@end
@implementation Heir
@end

@interface Late : NSObject
@end
@implementation Late
@end

static void check_is_asked(id object) {
  id first, second = nil, third;
  CHECK(objc_initWeak(&first, object) == object);
  CHECK(objc_storeWeak(&second, object) == object);
  CHECK_EQ(asked, 2);
  answer = NO;
  CHECK(!objc_storeWeak(&second, object) && !second);
  CHECK(!objc_initWeak(&third, object) && !third);
  CHECK_EQ(asked, 4);
  [object release];
  CHECK(!first);
}

static void own(void) { check_is_asked([Choosy new]); }
static void inherited(void) { check_is_asked([Heir new]); }

static void added_after_use(void) {
  id object = [Late new], weak;
  CHECK(objc_initWeak(&weak, object) == object);
  objc_destroyWeak(&weak);
  SEL selector = sel_registerName("allowsWeakReference");
  class_addMethod([Late class], selector, class_getMethodImplementation([Choosy class], selector),
                  "C16@0:8");
  check_is_asked(object);
}

static BOOL count_and_answer(id self, SEL _cmd) { return asked++, answer; }

static void replaced_in_the_root(void) {
  id object = [Late new];
  class_replaceMethod([NSObject class], @selector(allowsWeakReference), (IMP)count_and_answer,
                      "C16@0:8");
  check_is_asked(object);
}

static int retains, deaths;

@interface Counting : NSObject
@end
@implementation Counting
- (instancetype)retain {
  retains++;
  return [super retain];
}
- (BOOL)retainWeakReference {
  return answer && [super retainWeakReference];
}
- (void)dealloc {
  CHECK(![self allowsWeakReference] && ![super retainWeakReference]);
  deaths++;
  [super dealloc];
}
@end

static void root_answers_until_deallocation(void) {
  id object = [Counting new], weak;
  CHECK([object allowsWeakReference]);
  objc_initWeak(&weak, object);
  CHECK(objc_loadWeakRetained(&weak) == object);
  CHECK_EQ(retains, 1);
  [object release];
  answer = NO;
  CHECK(!objc_loadWeakRetained(&weak));
  [object release];
  CHECK_EQ(deaths, 1);
}

RUN_CASES(CASE(own), CASE(inherited), CASE(added_after_use), CASE(replaced_in_the_root),
          CASE(root_answers_until_deallocation))
