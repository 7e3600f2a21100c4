// Without the membarrier system call no object has an owner, and counts stay exact.
// REQUIRES: native
// RUN: %cc -O2 %s -o %t && %t
#include "Inputs/Tracked.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

static void refuse_membarrier(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_membarrier, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules}) ==
        0);
}

static Tracked *shared;

static void count_shared(long index) { count_up_and_down(shared, 50000); }

int main(int count, char **arguments) {
  shared = [Tracked new];
  if (count == 1) {
    CHECK(owner_of(shared));
    refuse_membarrier();
    CHECK_ABORTS("the membarrier system call worked at start-up",
                 on_another_thread(count_once, shared));
    execl(arguments[0], arguments[0], "filtered", NULL);
    FAIL("cannot run %s again", arguments[0]);
  }
  CHECK_EQ(owner_of(shared), 0);
  run_threads(3, count_shared);
  [shared release];
  CHECK_EQ(live, 0);
}
