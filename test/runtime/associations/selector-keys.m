// All selectors of one name are one key, and any other word is a key of its own.
// RUN: %check_program
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

@interface Owner : NSObject
@end

@implementation Owner
- (id)badge {
  return objc_getAssociatedObject(self, _cmd);
}
@end

static void by_name(void) {
  Owner *owner = [Owner new];
  id badge = [NSObject new];
  objc_setAssociatedObject(owner, @selector(other), owner, OBJC_ASSOCIATION_ASSIGN);
  objc_setAssociatedObject(owner, @selector(badge), badge, OBJC_ASSOCIATION_RETAIN);
  @autoreleasepool {
    CHECK([owner badge] == badge);
    CHECK(objc_getAssociatedObject(owner, sel_registerName("badge")) == badge);
  }
  objc_setAssociatedObject(owner, sel_registerTypedName_np("badge", "i@:"), nil, 0);
  CHECK([owner badge] == nil && [badge retainCount] == 1);
  [badge release];
  [owner release];
}

static void other_words(void) {
  id owner = [NSObject new];
  const void *address = @selector(badge);
  const char *selector = address;
  // Holds what a selector's record holds, but is none.
  void *lookalike[2];
  memcpy(lookalike, selector, sizeof lookalike);
  const void *keys[] = {NULL,         (void *)8,    (void *)-16, selector,
                        selector + 1, selector + 8, lookalike};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    CHECK(objc_getAssociatedObject(owner, keys[i]) == nil);
    objc_setAssociatedObject(owner, keys[i], owner, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, keys[i]) == owner);
  }
  [owner release];
}

static void many_names(void) {
  id owner = [NSObject new];
  for (int i = 0; i < 5000; i++) {
    char name[16];
    snprintf(name, sizeof name, "name%d", i);
    CHECK(objc_getAssociatedObject(owner, sel_registerName(name)) == nil);
    objc_setAssociatedObject(owner, sel_registerTypedName_np(name, "v@:"), owner, 0);
    CHECK(objc_getAssociatedObject(owner, sel_registerName(name)) == owner);
  }
  [owner release];
}

RUN_CASES(CASE(by_name), CASE(other_words), CASE(many_names))
