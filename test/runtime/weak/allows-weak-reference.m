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
  return answer;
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

RUN_CASES(CASE(own), CASE(inherited), CASE(added_after_use))
