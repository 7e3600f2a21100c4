// Classes, blocks, literals and objects in other people's memory have no count word before them.
// Counting, weak references, associations and @synchronized work on them all the same.
//
// RUN: %check_program
// RUN: %if native && !sanitize-thread %{ %cc -O2 -fsanitize=address %s -o %t && %t %}
#include "check.h"
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <sys/mman.h>

static int deallocs;
static char key;

@interface Value : NSObject
@end
@implementation Value
@end

// AddressSanitizer guards the bytes before a block from calloc.
OBJC_ROOT_CLASS
@interface Foreign {
  Class isa;
  int extraReferences;
}
@end
@implementation Foreign
+ (id)make {
  Foreign *object = calloc(1, class_getInstanceSize(self));
  object->isa = self;
  return object;
}
- (id)retain {
  extraReferences++;
  return self;
}
- (id)autorelease {
  return objc_autorelease(self);
}
- (oneway void)release {
  if (extraReferences-- > 0)
    return;
  deallocs++;
  free(objc_destructInstance(self));
}
@end

@interface Placed : NSObject
@end
@implementation Placed
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
  deallocs++;
  objc_destructInstance(self);
}
@end

static id weak, value;

static void attach_everything(id object) {
  CHECK(objc_retain(object) == object);
  objc_release(object);
  @autoreleasepool {
    CHECK(objc_retainAutorelease(object) == object);
    objc_initWeak(&weak, object);
    CHECK(objc_loadWeak(&weak) == object);
    value = [Value new];
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
    @synchronized(object) {
      CHECK(objc_getAssociatedObject(object, &key) == value);
    }
  }
  CHECK_EQ([value retainCount], 2);
}

static void check_detached(void) {
  CHECK(objc_loadWeakRetained(&weak) == nil);
  CHECK_EQ([value retainCount], 1);
  [value release];
}

static void check_mortal(id object) {
  attach_everything(object);
  objc_release(object);
  check_detached();
}

static void check_immortal(id object) {
  attach_everything(object);
  for (int i = 0; i < 3; i++)
    objc_release(object);
  CHECK(objc_loadWeakRetained(&weak) == object);
  objc_storeWeak(&weak, nil);
  objc_removeAssociatedObjects(object);
  check_detached();
}

static void foreign_root(void) {
  check_mortal([Foreign make]);
  CHECK_EQ(deallocs, 1);
}

static void callers_storage_after_a_guard_page(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED && mprotect(pages, page, PROT_NONE) == 0);
  for (int life = 1; life <= 2; life++) {
    check_mortal(objc_constructInstance([Placed class], pages + page));
    CHECK_EQ(deallocs, life);
  }
}

static void heap_block(void) {
  int captured = 1;
  check_mortal(Block_copy(^{
    return captured;
  }));
}

static void immortals(void) {
  check_immortal([Value class]);
  check_immortal(object_getClass([Value class]));
  check_immortal(^{
  });
  check_immortal(@"a literal too long to be tagged");
  check_immortal(@"tagged");
  check_immortal(@protocol(NSObject));
}

static void disposed_class(void) {
  Class made = objc_allocateClassPair([NSObject class], "Made", 0);
  objc_registerClassPair(made);
  attach_everything(made);
  objc_disposeClassPair(made);
  check_detached();
}

RUN_CASES(CASE(foreign_root), CASE(callers_storage_after_a_guard_page), CASE(heap_block),
          CASE(immortals), CASE(disposed_class))
