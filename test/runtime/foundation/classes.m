// The runtime's own classes take Foundation's categories and methods, and bundles are announced.
// RUN: %cc -DBUNDLE -shared -fPIC %s -o %t.so
// RUN: %cc -O0 %s -o %t.O0 && %run %t.O0 %t.so
// RUN: %cc -O2 %s -o %t.O2 && %run %t.O2 %t.so
// The program has its own NSObject, so the root library stays out.
// RUN: llvm-readelf -d %t.O2 | not grep objcfast-root
#include <objc/Protocol.h>

#ifdef BUNDLE

@interface Loaded : Object
@end
@implementation Loaded
@end

@implementation Protocol (FromBundle)
@end

#else

#include "Inputs/foundation.h"

#include <dlfcn.h>

@protocol Known
- (int)answer;
@end

@implementation Protocol (Foundation)
- (int)answer {
  return 1;
}
@end

@interface Small : NSObject <Known>
@end
@implementation Small
- (int)answer {
  return (int)((uintptr_t)self >> OBJC_SMALL_OBJECT_SHIFT);
}
@end

static int block_answer(id self, SEL _cmd) { return 2; }

static char announced[64];

static void announce(Class cls, struct objc_category *category) {
  size_t used = strlen(announced);
  snprintf(announced + used, sizeof announced - used, "%s%s ", class_getName(cls),
           category ? "()" : "");
}

int main(int argc, char **argv) {
  CHECK_EQ([@protocol(Known) answer], 1);
  CHECK(class_getSuperclass(objc_getClass("Protocol")) == objc_getClass("Object"));

  CHECK(objc_create_block_classes_as_subclasses_of([NSObject class]));
  Class blocks = objc_lookUpClass("_NSBlock");
  CHECK(class_getSuperclass(blocks) == [NSObject class]);
  CHECK(class_addMethod(blocks, @selector(answer), (IMP)block_answer, "i16@0:8"));
  id block = Block_copy(^{
    return argc;
  });
  CHECK_EQ([block answer], 2);
  [[block retain] release];
  Block_release(block);

  for (uintptr_t tag = 1; tag <= 6; tag++) {
    CHECK(objc_registerSmallObjectClass_np([Small class], tag));
    id small = (id)(tag * 100 << OBJC_SMALL_OBJECT_SHIFT | tag);
    CHECK_EQ([objc_retain(small) answer], tag * 100);
  }

  _objc_load_callback = announce;
  CHECK(dlopen(argv[1], RTLD_NOW) != NULL);
  CHECK_STR(announced, "Loaded Protocol() ");
  return 0;
}

#endif
