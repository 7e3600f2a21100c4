// A second thread, which runs only while the first one waits. The programs would be right under any
// schedule; this one makes their output repeatable and costs no spinning.
//
// The tripwire is a page without access. Its fault stands for the kernel preempting the thread.
#include "support.h"

#include "../../../include/check.h"
#include <sys/mman.h>

pthread_mutex_t mailbox_lock = PTHREAD_MUTEX_INITIALIZER;
const Word *tripwire;

static sem_t partners_turn, our_turn;
static void (*current_job)(id);
static id current_mailbox;

static void *serve(void *unused) {
  for (;;) {
    take(&partners_turn);
    @autoreleasepool {
      current_job(current_mailbox);
    }
    sem_post(&our_turn);
  }
}

void let_partner_run(void) {
  sem_post(&partners_turn);
  take(&our_turn);
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  if (fault->si_addr != tripwire) {
    signal(number, SIG_DFL);
    return;
  }
  mprotect((void *)tripwire, 1, PROT_READ);
  let_partner_run();
}

void set_tripwire(void) { CHECK(mprotect((void *)tripwire, 1, PROT_NONE) == 0); }

static void start_partner(void) {
  tripwire = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(tripwire != MAP_FAILED);
  const struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &action, NULL);
  sem_init(&partners_turn, 0, 0);
  sem_init(&our_turn, 0, 0);
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, serve, NULL) == 0);
}

void hire_partner(void (*job)(id), id mailbox) {
  current_job = job;
  STORE(current_mailbox, mailbox);
  if (job && !tripwire)
    start_partner();
}

/// ThreadSanitizer would wait a second for the partner at the end of each run.
const char *__tsan_default_options(void) { return "atexit_sleep_ms=0"; }
