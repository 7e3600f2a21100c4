// An exception from +alloc, +allocWithZone:, -init or a -retain override reaches the enclosing
// @catch.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static id token;
static enum { None, InAlloc, InZone, InInit, InRetain } failing;

@interface Fussy : NSObject
@end
@implementation Fussy
+ (instancetype)alloc {
  if (failing == InAlloc)
    @throw token;
  return [super alloc];
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
  if (failing == InZone)
    @throw token;
  return [super allocWithZone:zone];
}
- (instancetype)init {
  if (failing == InInit) {
    [self release];
    @throw token;
  }
  return [super init];
}
- (instancetype)retain {
  if (failing == InRetain)
    @throw token;
  return [super retain];
}
@end

// The send is the only call in its @try, so treating it as non-throwing loses the handler.
#define THROWS(where, send)                                                                        \
  do {                                                                                             \
    int caught = 0;                                                                                \
    failing = where;                                                                               \
    @try {                                                                                         \
      (void)send;                                                                                  \
    } @catch (id thrown) {                                                                         \
      caught = thrown == token;                                                                    \
    }                                                                                              \
    CHECK(caught);                                                                                 \
  } while (0)

int main(void) {
  token = [NSObject new];
  Fussy *existing = [Fussy new];
  THROWS(InAlloc, [Fussy alloc]);
  THROWS(InAlloc, [[Fussy alloc] init]);
  THROWS(InZone, [Fussy allocWithZone:NULL]);
  THROWS(InZone, [[Fussy alloc] init]);
  THROWS(InInit, [[Fussy alloc] init]);
  THROWS(InInit, [Fussy new]);
  THROWS(InRetain, [existing retain]);
  [existing release];
  return 0;
}
