// With each allocation failing in turn, the result is nil, the bad-alloc handler or an abort that
// says why: never a crash or a wrong answer. The first run fails from the start of the process.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %cc -O2 %s -o %t && %t
#include "check.h"
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <sys/mman.h>

enum { NOTHING_FAILED = 3 };

static long allocations, first_failure = -1;
static BOOL keeps_failing;

static BOOL should_fail(void) {
  if (first_failure < 0) {
    const char *point = getenv("FAIL_AT");
    first_failure = point ? labs(strtol(point, NULL, 10)) : 0;
    keeps_failing = point && *point == '+';
  }
  allocations++;
  errno = ENOMEM;
  return first_failure &&
         (keeps_failing ? allocations >= first_failure : allocations == first_failure);
}

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    *__libc_memalign(size_t, size_t);

void *malloc(size_t size) { return should_fail() ? NULL : __libc_malloc(size); }
void *calloc(size_t nmemb, size_t size) {
  return should_fail() ? NULL : __libc_calloc(nmemb, size);
}
void *realloc(void *ptr, size_t size) { return should_fail() ? NULL : __libc_realloc(ptr, size); }
int posix_memalign(void **memptr, size_t alignment, size_t size) {
  return should_fail() || !(*memptr = __libc_memalign(alignment, size)) ? ENOMEM : 0;
}
void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset) {
  return should_fail() ? MAP_FAILED : (void *)syscall(SYS_mmap, addr, len, prot, flags, fd, offset);
}

static int lives;

@protocol Marked
@end
@interface Item : NSObject
@property(retain) id partner;
@end
@implementation Item
- (id)init {
  lives++;
  return self;
}
- (void)dealloc {
  lives--;
  [_partner release];
  [super dealloc];
}
@end

static void use_objects(void) {
  Item *item = [[Item new] autorelease];
  id weak[3];
  for (size_t i = 0; i < COUNT_OF(weak); i++) {
    item.partner = [[Item new] autorelease];
    objc_setAssociatedObject(item, &weak[i], item.partner, OBJC_ASSOCIATION_RETAIN);
    objc_initWeak(&weak[i], item);
  }
  for (size_t i = 0; i < COUNT_OF(weak); i++) {
    @synchronized(item) {
      CHECK(objc_loadWeak(&weak[i]) == item && objc_getAssociatedObject(item, &weak[i]));
    }
    objc_destroyWeak(&weak[i]);
  }
  [[class_createInstance([Item class], 100000) init] release];
  @try {
    @throw item;
  } @catch (Item *caught) {
    CHECK(caught == item);
  }
}

static void use_reflection(void) {
  Class made = objc_allocateClassPair([Item class], "Made", 0);
  __block long calls = 0;
  SEL count = sel_registerName("count");
  IMP imp = imp_implementationWithBlock(^(id self) {
    return ++calls;
  });
  CHECK(class_addIvar(made, "extra", 8, 3, "q") && class_addMethod(made, count, imp, "q@:"));
  CHECK(class_addProtocol(made, @protocol(Marked)) && class_addProperty(made, "count", NULL, 0));
  objc_registerClassPair(made);
  id object = [made new];
  CHECK_EQ(SEND(long, object, count), 1);
  [object release];
  Method *methods = class_copyMethodList(made, NULL);
  CHECK(methods && method_getImplementation(methods[0]) == imp);
  free(methods);
  objc_disposeClassPair(made);
  imp_removeBlock(imp);
}

static int work(void) {
  @autoreleasepool {
    use_objects();
    use_reflection();
  }
  CHECK_EQ(lives, 0);
  return allocations < first_failure ? NOTHING_FAILED : 0;
}

/// Returns whether the program got as far as that allocation.
static BOOL run_failing_at(const char *program, const char *sign, int point) {
  char setting[32], said[4096];
  snprintf(setting, sizeof setting, "FAIL_AT=%s%d", sign, point);
  FILE *log = tmpfile();
  pid_t child = fork_logging_to(log);
  if (child == 0)
    execle(program, program, NULL, (char *[]){setting, NULL});
  siginfo_t end;
  waitid(P_PID, child, &end, WEXITED | WNOWAIT);
  BOOL explained =
      child_aborted(child, log, said, sizeof said) && strstr(said, "objc: out of memory");
  if (!explained &&
      (end.si_code != CLD_EXITED || (end.si_status && end.si_status != NOTHING_FAILED)))
    FAIL("%s ends with %d: %s", setting, end.si_status, said);
  return explained || end.si_status != NOTHING_FAILED;
}

int main(int argc, char **argv) {
  if (getenv("FAIL_AT"))
    return work();
  int point = 1;
  while (run_failing_at(argv[0], "", point) && run_failing_at(argv[0], "+", point))
    point++;
  CHECK_LT(30, point);
  return 0;
}
