// A class lists the protocols of its extensions, and every property that it adopts, once.
// RUN: %cc -g -DPROGRAM %s -o %t && %run %t
// RUN: %cc -x objective-c-header %s -o %t.pch
// RUN: %cc -include-pch %t.pch -DPROGRAM %s -o %t && %run %t
#ifndef HAS_HEADER
#define HAS_HEADER
#import <objc/NSObject.h>
#include <objc/runtime.h>

@protocol Inherited
@property(readonly, getter=isDeep) int deep;
@end

@protocol Shared <Inherited>
@property(readonly) int size;
@property(class, readonly) int size;
@property int stored;
@property(readonly) int redeclared;
@optional
@property(readonly) int optional;
@end

@protocol Private <Inherited>
@property(readonly) int secret;
@end

@protocol Added
@property(class, readonly) int limit;
@end

@interface Pool : NSObject <Shared>
@property int redeclared;
@end
#endif

#ifdef PROGRAM
#include "check.h"

@interface Pool () <Private>
@end

@interface Pool (Category) <Added>
@end

@implementation Pool
@synthesize stored;
- (int)isDeep {
  return 0;
}
- (int)size {
  return 1;
}
+ (int)size {
  return 2;
}
- (int)secret {
  return 3;
}
@end

@implementation Pool (Category)
+ (int)limit {
  return 4;
}
@end

static const char *attributes(Class cls, const char *name) {
  return property_getAttributes(class_getProperty(cls, name));
}

static unsigned count_properties(Class cls) {
  unsigned count;
  free(class_copyPropertyList(cls, &count));
  return count;
}

int main(void) {
  Class cls = [Pool class], meta = object_getClass(cls);
  CHECK([cls conformsToProtocol:@protocol(Private)] && [cls conformsToProtocol:@protocol(Shared)]);
  CHECK_STR(attributes(cls, "deep"), "Ti,R,GisDeep");
  CHECK_STR(attributes(cls, "size"), "Ti,R");
  CHECK_STR(attributes(cls, "stored"), "Ti,Vstored");
  CHECK_STR(attributes(cls, "redeclared"), "Ti,V_redeclared");
  CHECK_STR(attributes(cls, "optional"), "Ti,?,R");
  CHECK_STR(attributes(cls, "secret"), "Ti,R");
  CHECK_STR(attributes(meta, "size"), "Ti,R");
  CHECK_STR(attributes(meta, "limit"), "Ti,R");
  CHECK(count_properties(cls) == 6 && count_properties(meta) == 2);
  CHECK([Pool size] == 2);
}
#endif
