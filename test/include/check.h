// What the self-checking tests share: assertions, a process for each case, and racing threads.
//
// Compiles as C, C++, Objective-C and Objective-C++. A test passes by exiting with 0.
#pragma once

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// Sends a message without arguments through objc_msgSend, out of the plugin's sight.
#define SEND(type, receiver, selector) ((type(*)(id, SEL))objc_msgSend)(receiver, selector)

// Assertions. They leave through _exit, since other threads may still be running.

#define FAIL(...)                                                                                  \
  (fflush(stdout), fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__),   \
   fputc('\n', stderr), _exit(1))

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("expected %s", #__VA_ARGS__))

#define CHECK_COMPARES(actual, relation, bound)                                                    \
  do {                                                                                             \
    long actual_ = (long)(actual), bound_ = (long)(bound);                                         \
    if (!(actual_ relation bound_))                                                                \
      FAIL("%s is %ld, expected %s %ld", #actual, actual_, #relation, bound_);                     \
  } while (0)
#define CHECK_EQ(actual, expected) CHECK_COMPARES(actual, ==, expected)
#define CHECK_LT(actual, limit) CHECK_COMPARES(actual, <, limit)

#define CHECK_STR(actual, expected)                                                                \
  do {                                                                                             \
    const char *actual_ = (actual), *expected_ = (expected);                                       \
    if (!actual_ || strcmp(actual_, expected_) != 0)                                               \
      FAIL("%s is \"%s\", expected \"%s\"", #actual, actual_ ? actual_ : "(null)", expected_);     \
  } while (0)

/// Runs the statements in a child process, which must abort after writing `message` to stderr.
#define CHECK_ABORTS(message, ...)                                                                 \
  do {                                                                                             \
    FILE *log_ = tmpfile();                                                                        \
    pid_t child_ = fork_logging_to(log_);                                                          \
    if (child_ == 0) {                                                                             \
      __VA_ARGS__;                                                                                 \
      _exit(0);                                                                                    \
    }                                                                                              \
    char said_[4096];                                                                              \
    if (!child_aborted(child_, log_, said_, sizeof said_) || !strstr(said_, message))              \
      FAIL("expected an abort with \"%s\"; stderr was: %s", message, said_);                       \
  } while (0)

static inline pid_t fork_logging_to(FILE *log) {
  CHECK(log != NULL);
  fflush(NULL);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    const struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(fileno(log), STDERR_FILENO);
  }
  return child;
}

static inline int wait_for(pid_t child) {
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return status;
}

static inline int child_aborted(pid_t child, FILE *log, char *said, size_t capacity) {
  int status = wait_for(child);
  CHECK(fseek(log, 0, SEEK_SET) == 0);
  said[fread(said, 1, capacity - 1, log)] = '\0';
  fclose(log);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

// Cases.

/// Only there to turn a deadlock into a failure; no healthy run comes near it.
enum { HANG_SECONDS = 180 };

struct test_case {
  const char *name;
  void (*run)(void);
};

/// Defines main, which runs each CASE(function) in a process of its own.
/// With CASE=name in the environment it runs that one alone and does not fork, for debuggers.
#define RUN_CASES(...)                                                                             \
  int main(void) {                                                                                 \
    static const struct test_case cases[] = {__VA_ARGS__};                                         \
    return run_cases(cases, COUNT_OF(cases));                                                      \
  }
#define CASE(function) {#function, function}

static inline int run_cases(const struct test_case *cases, size_t count) {
  const char *only = getenv("CASE");
  int failures = 0;
  for (const struct test_case *each = cases; each < cases + count; each++) {
    if (only && strcmp(only, each->name) != 0)
      continue;
    pid_t child = only ? 0 : fork();
    CHECK(child >= 0);
    if (child == 0) {
      alarm(HANG_SECONDS);
      each->run();
      exit(0);
    }
    int status = wait_for(child);
    if (status != 0) {
      failures++;
      fprintf(stderr, "FAIL %s %s\n", each->name,
              WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
    }
  }
  if (only)
    FAIL("no case is named %s", only);
  return failures != 0;
}

// Sizes.

/// Multiplies a quick test's size by SCALE from the environment, for long runs.
static inline long scaled(long size) {
  const char *scale = getenv("SCALE");
  return scale ? size * strtol(scale, NULL, 10) : size;
}

static inline long resident_bytes(void) {
  long pages = 0;
  FILE *statm = fopen("/proc/self/statm", "r");
  CHECK(statm && fscanf(statm, "%*d %ld", &pages) == 1);
  fclose(statm);
  return pages * sysconf(_SC_PAGESIZE);
}

// Threads.

static inline void nap(long microseconds) {
  struct timespec until;
  clock_gettime(CLOCK_MONOTONIC, &until);
  until.tv_nsec += microseconds * 1000;
  until.tv_sec += until.tv_nsec / 1000000000;
  until.tv_nsec %= 1000000000;
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
  }
}

static inline void take(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) {
  }
}

static inline void dawdle(long turns) {
  for (long turn = 0; turn < turns; turn++)
    __asm__ volatile("");
}

/// Of the first 64, as a mask. The system calls spare every test from defining _GNU_SOURCE.
static unsigned long allowed_cpus;
__attribute__((constructor)) static void find_allowed_cpus(void) {
  syscall(SYS_sched_getaffinity, 0, sizeof allowed_cpus, &allowed_cpus);
}

/// Spreads threads over the CPUs: some races need two of them running at the same instant.
static inline void pin(long index) {
  unsigned long cpus = allowed_cpus;
  if (__builtin_popcountl(cpus) < 2)
    return;
  for (long skip = index % __builtin_popcountl(cpus); skip > 0; skip--)
    cpus &= cpus - 1;
  cpus &= -cpus;
  syscall(SYS_sched_setaffinity, 0, sizeof cpus, &cpus);
}

static struct {
  pthread_barrier_t gate;
  void (*body)(long);
  int running;
} racers;

/// Waits until every thread of run_threads has come here.
static inline void meet_at_gate(void) { pthread_barrier_wait(&racers.gate); }

static inline void stall_racer(int signal __attribute__((unused))) {
  int saved = errno;
  const struct timespec moment = {0, 20000};
  nanosleep(&moment, NULL);
  errno = saved;
}

static inline void *start_racer(void *index) {
  pin((long)index);
  meet_at_gate();
  racers.body((long)index);
  __atomic_fetch_sub(&racers.running, 1, __ATOMIC_RELAXED);
  return NULL;
}

/// Runs body(0) ... body(count - 1) at once. Signals keep suspending the threads at arbitrary
/// instructions, so that they interleave on a single core too.
static inline void run_threads(int count, void (*body)(long)) {
  pthread_t threads[64];
  CHECK(count > 0 && count <= (int)COUNT_OF(threads));
  racers.body = body;
  racers.running = count;
  pthread_barrier_init(&racers.gate, NULL, count);
  static struct sigaction stall;
  stall.sa_handler = stall_racer;
  stall.sa_flags = SA_RESTART;
  sigaction(SIGUSR1, &stall, NULL);
  for (long i = 0; i < count; i++)
    CHECK(pthread_create(&threads[i], NULL, start_racer, (void *)i) == 0);
  for (long i = 0; __atomic_load_n(&racers.running, __ATOMIC_RELAXED); i++) {
    nap(50);
    pthread_kill(threads[i % count], SIGUSR1);
  }
  for (long i = 0; i < count; i++)
    pthread_join(threads[i], NULL);
  pthread_barrier_destroy(&racers.gate);
}
