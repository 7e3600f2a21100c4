#include "base/lock.h"

#include "base/keep_errno.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPINS = 8, YIELDS = 8, NAP_NANOSECONDS = 20000 };

#ifndef NDEBUG
static thread_local uint16_t held_by_rank[RANK_COUNT];

bool lock_note_taken(const struct lock *lock) {
  for (int rank = lock->rank + 1; rank < RANK_COUNT; rank++)
    if (held_by_rank[rank])
      return false;
  held_by_rank[lock->rank]++;
  return true;
}

bool lock_note_dropped(const struct lock *lock) { return held_by_rank[lock->rank]-- > 0; }
#endif

static void pause_processor(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  __asm__ volatile("yield");
#endif
}

// A raw call, because nanosleep is a cancellation point and the runtime's callers expect none.
void back_off(unsigned attempt) {
  KEEP_ERRNO;
  if (attempt < SPINS)
    for (unsigned i = 0; i < 1U << attempt; i++)
      pause_processor();
  else if (attempt < SPINS + YIELDS)
    sched_yield();
  else // Only sleeping lets a holder of lower priority run.
    syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
}

void lock_wait(struct lock *lock) {
  unsigned attempt = 0;
  while (load_relaxed(&lock->held) || __atomic_exchange_n(&lock->held, true, __ATOMIC_ACQUIRE))
    back_off(attempt++);
}

static void futex(uint32_t *word, int operation, uint32_t value) {
  KEEP_ERRNO;
  syscall(SYS_futex, word, operation, value, NULL);
}

void futex_wait(uint32_t *word, uint32_t seen) { futex(word, FUTEX_WAIT_PRIVATE, seen); }
void futex_wake_all(uint32_t *word) { futex(word, FUTEX_WAKE_PRIVATE, INT_MAX); }
