// glibc runs key destructors in four rounds, each in the order of the keys' numbers. A key that is
// set in the last round is seen only if its number is higher than the running one's, so ours must
// be the highest.
#include "base/thread_exit.h"

#include "base/keep_errno.h"

#include <limits.h>
#include <pthread.h>
#include <sys/single_threaded.h>

// Other threads may be making keys meanwhile, so some must be left.
enum { LATE_KEY = PTHREAD_KEYS_MAX - 32 };

static void (*handlers[EXIT_STEP_COUNT])(void);
static pthread_key_t first_key, late_key;
static bool has_key;

static void run_handlers(void *unused) {
  (void)unused;
  for (int step = 0; step < EXIT_STEP_COUNT; step++) {
    void (*handler)(void) = load_relaxed(&handlers[step]);
    if (handler)
      handler();
  }
}

// A new key always gets the lowest free number.
static void make_late_key(void) {
  uint16_t lower[LATE_KEY];
  size_t count = 0;
  pthread_key_t key;
  late_key = first_key;
  while (late_key < LATE_KEY && pthread_key_create(&key, run_handlers) == 0)
    if (key < LATE_KEY)
      lower[count++] = (uint16_t)key;
    else
      late_key = key;
  while (count)
    pthread_key_delete(lower[--count]);
}

void thread_exit_init(void) { has_key = pthread_key_create(&first_key, run_handlers) == 0; }

bool at_thread_exit(enum exit_step step, void (*handler)(void)) {
  if (!has_key)
    return false;
  KEEP_ERRNO;
  store_relaxed(&handlers[step], handler);
  // The late key takes as long to make as a program to start, and a lone thread can do without it.
  if (__libc_single_threaded)
    return pthread_setspecific(first_key, handlers) == 0;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_late_key);
  return pthread_setspecific(late_key, handlers) == 0;
}
