// A dlopen'ed category changes warm call sites and +alloc; a class defined in both images stays
// usable.
//
// RUN: %cc -DLIBRARY -O2 -shared -fPIC %s -o %t.so
// RUN: %cc -O0 %s -o %t && %run %t %t.so
// RUN: %cc -O2 %s -o %t && %run %t %t.so
// RUN: %cc -O2 --no-plugin %s -o %t && %run %t %t.so
#include "check.h"
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Twin : NSObject
@end
@implementation Twin
- (int)number {
  return 5;
}
@end

@interface NSObject (Versioned)
- (int)edition;
@end

#ifdef LIBRARY
static int allocs;
@implementation NSObject (Patch)
- (int)edition {
  return 2;
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
  allocs++;
  return class_createInstance(self, 0);
}
@end
int libraryAllocs(void) { return allocs; }
int libraryTwin(void) {
  @autoreleasepool {
    return [[[Twin new] autorelease] number];
  }
}
#else
@implementation NSObject (Versioned)
- (int)edition {
  return 1;
}
@end

static int edition(void) {
  @autoreleasepool {
    return [[[[Twin alloc] init] autorelease] edition];
  }
}

int main(int argc, char **argv) {
  for (int i = 0; i < 100; i++)
    CHECK(edition() == 1);
  void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
  CHECK(library != NULL);
  CHECK(edition() == 2);
  CHECK(((int (*)(void))dlsym(library, "libraryAllocs"))() == 1);
  CHECK(((int (*)(void))dlsym(library, "libraryTwin"))() == 5);
  return 0;
}
#endif
