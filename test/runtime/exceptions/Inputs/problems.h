// Objects to throw, which count their deaths.
#pragma once

#include "check.h"

#include <objc/NSObject.h>
#include <objc/objc-exception.h>

static int problems_freed;

@interface Problem : NSObject
@end

@implementation Problem
- (NSString *)description {
  return @"it went wrong";
}
- (void)dealloc {
  problems_freed++;
#if !__has_feature(objc_arc)
  [super dealloc];
#endif
}
@end

@interface WorseProblem : Problem
@end
@implementation WorseProblem
@end

@interface Unrelated : NSObject
@end
@implementation Unrelated
@end

NOINLINE static void fail(id object) { @throw object; }

/// Expects the statements to throw `object`.
#define CHECK_THROWS(object, ...)                                                                  \
  do {                                                                                             \
    BOOL was_caught_ = NO;                                                                         \
    @try {                                                                                         \
      __VA_ARGS__;                                                                                 \
    } @catch (id caught_) {                                                                        \
      was_caught_ = caught_ == (object);                                                           \
    }                                                                                              \
    CHECK(was_caught_);                                                                            \
  } while (0)
