// The runtime leaves errno alone, though system calls fail and malloc changes it behind its back.
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
#include <Block.h>
#import <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "sandbox.h"

// glibc's own do this when one way of getting memory fails and the next succeeds.
#define SPOILS_ERRNO(name, parameters, ...)                                                        \
  void *__libc_##name parameters;                                                                  \
  void *name parameters {                                                                          \
    errno = ENOMEM;                                                                                \
    return __libc_##name(__VA_ARGS__);                                                             \
  }
SPOILS_ERRNO(malloc, (size_t size), size)
SPOILS_ERRNO(calloc, (size_t nmemb, size_t size), nmemb, size)
SPOILS_ERRNO(realloc, (void *ptr, size_t size), ptr, size)

#define CHECK_KEEPS_ERRNO(...)                                                                     \
  do {                                                                                             \
    *(volatile int *)&errno = EDOM;                                                                \
    __VA_ARGS__;                                                                                   \
    CHECK_EQ(*(volatile int *)&errno, EDOM);                                                       \
  } while (0)

enum { COUNT = 20000 };
static id objects[COUNT], weak[COUNT];

#define FOR_EACH(...) CHECK_KEEPS_ERRNO(for (int i = 0; i < COUNT; i++) __VA_ARGS__)

@interface Record : NSObject {
  char payload[3000];
}
@end
@implementation Record
@end

static void use_everything(long unused) {
  FOR_EACH(objects[i] = [Record new]);
  FOR_EACH(objc_initWeak(&weak[i], objects[i / 4]));
  FOR_EACH(objc_setAssociatedObject(objects[i / 4], &weak[i], objects[0], OBJC_ASSOCIATION_ASSIGN));
  FOR_EACH(@synchronized(objects[i]){});
  CHECK_KEEPS_ERRNO([class_createInstance([Record class], 100000) release]);
  CHECK_KEEPS_ERRNO(Block_release(Block_copy(^{
    return unused;
  })));
  CHECK_KEEPS_ERRNO(@try { @throw objects[0]; } @catch (id caught){});
  CHECK_KEEPS_ERRNO(@autoreleasepool { FOR_EACH([objects[i] autorelease]); });
  FOR_EACH(objc_destroyWeak(&weak[i]));
}

int main(void) {
  refuse_call(SYS_madvise);
  use_everything(0);
  run_threads(1, use_everything);
}
