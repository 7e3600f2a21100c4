// Blocks become methods in a process that may not make writable memory executable.
// REQUIRES: native
// RUN: %check_program
#include "sandbox.h"

#include <objc/runtime.h>
#include <sys/mman.h>

static void use_several_chunks(void) {
  for (int i = 0; i < 10000; i++) {
    errno = 0;
    IMP add = imp_implementationWithBlock(^(id receiver, int number) {
      return number + i;
    });
    CHECK_EQ(errno, 0);
    CHECK_EQ(((int (*)(id, SEL, int))add)(nil, NULL, 5), 5 + i);
  }
}

static void by_prctl(void) {
  enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
  CHECK(prctl(SET_MDWE, REFUSE_EXEC_GAIN, 0L, 0L, 0L) == 0 || errno == EINVAL); // Since Linux 6.3.
  use_several_chunks();
}

static void by_seccomp(void) {
  refuse_call_with(SYS_mmap, PROT_WRITE | PROT_EXEC);
  refuse_call_with(SYS_mprotect, PROT_EXEC);
  refuse_call(SYS_memfd_create);
  use_several_chunks();
}

RUN_CASES(CASE(by_prctl), CASE(by_seccomp))
