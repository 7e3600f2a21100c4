// The child of a fork() can allocate, send and use the runtime on its own objects, whatever the
// parent's other threads were doing in it.
//
// RUN: %check_program
#define _GNU_SOURCE
#include "check.h"

#include <link.h>
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdatomic.h>
#include <unwind.h>

enum { FORKS = 10 };
static atomic_long stop, rounds;
static _Thread_local long deallocs_here;

@interface Worker : NSObject
@property(atomic, retain) id partner;
- (long)answer;
@end
@implementation Worker
- (long)answer {
  return 42;
}
- (void)dealloc {
  [_partner release];
  deallocs_here++;
  [super dealloc];
}
@end

static Worker *shared;
static void (*activity)(void);

static void allocate_and_send(void) {
  @autoreleasepool {
    for (int i = 0; i < 300; i++)
      CHECK_EQ([[[[Worker alloc] init] autorelease] answer], 42);
    [[shared retain] release];
  }
}

static void use_weak(void) {
  for (int i = 0; i < 100; i++) {
    id slot, object = [Worker new];
    objc_initWeak(&slot, object);
    [object release];
    CHECK(objc_loadWeakRetained(&slot) == nil);
    objc_destroyWeak(&slot);
  }
}

static void use_atomic_property(void) {
  @autoreleasepool {
    for (int i = 0; i < 100; i++) {
      shared.partner = shared;
      CHECK(shared.partner == shared);
    }
  }
}

static void use_locks_and_associations(void) {
  for (int i = 0; i < 20; i++) {
    id object = [Worker new];
    @synchronized(object) {
      objc_setAssociatedObject(object, &stop, shared, OBJC_ASSOCIATION_RETAIN);
    }
    [object release];
  }
}

static void use_tables(void) {
  char name[32];
  snprintf(name, sizeof name, "selector%ld", rounds % 5000);
  CHECK(strcmp(sel_getName(sel_registerName(name)), name) == 0);
  Method m = class_getInstanceMethod(objc_getClass("Worker"), @selector(answer));
  method_setImplementation(m, method_getImplementation(m));
  CHECK_EQ([shared answer], 42);
}

static void throw_and_catch(void) {
  @try {
    @throw shared;
  } @catch (id caught) {
    CHECK(caught == shared);
  }
}

static void *keep_busy(void *unused) {
  while (!stop) {
    activity();
    rounds++;
  }
  return NULL;
}

static void in_child(void (*work)(void)) {
  pid_t pid = fork();
  CHECK(pid >= 0);
  if (pid == 0) {
    alarm(HANG_SECONDS);
    work();
    allocate_and_send();
    _exit(0);
  }
  int status;
  CHECK(waitpid(pid, &status, 0) == pid);
  BOOL child_hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
  CHECK(!child_hung);
  CHECK_EQ(status, 0);
}

// Every class is initialized beforehand: Apple's runtime refuses +initialize in such a child.
static void fork_during(void (*work)(void)) {
  shared = [Worker new];
  (activity = work)();
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    CHECK(pthread_create(&threads[i], NULL, keep_busy, NULL) == 0);
  while (rounds < 10)
    usleep(100);
  for (int i = 0; i < FORKS; i++)
    in_child(work);
  stop = 1;
  for (int i = 0; i < 2; i++)
    pthread_join(threads[i], NULL);
}

static void during_allocation(void) { fork_during(allocate_and_send); }
static void during_weak_references(void) { fork_during(use_weak); }
static void during_atomic_properties(void) { fork_during(use_atomic_property); }
static void during_locks_and_associations(void) { fork_during(use_locks_and_associations); }
static void during_table_changes(void) { fork_during(use_tables); }

static _Unwind_Reason_Code stop_unwinding(struct _Unwind_Context *frame, void *unused) {
  return _URC_END_OF_STACK;
}

static sem_t unwound;
static void *unwind_once(void *unused) {
  _Unwind_Backtrace(stop_unwinding, NULL);
  sem_post(&unwound);
  return NULL;
}

static int unwinds_meanwhile(struct dl_phdr_info *image, size_t size, void *thread) {
  CHECK(pthread_create(thread, NULL, unwind_once, NULL) == 0);
  for (int naps = 0; naps < 200; naps++, nap(1000))
    if (sem_trywait(&unwound) == 0)
      return 1;
  return -1;
}

// A libgcc that was built without _dl_find_object takes the lock of dl_iterate_phdr.
static bool unwinder_takes_lock(void) {
  sem_init(&unwound, 0, 0);
  pthread_t thread;
  bool was_held_up = dl_iterate_phdr(unwinds_meanwhile, &thread) < 0;
  pthread_join(thread, NULL);
  return was_held_up;
}

static void during_throws(void) {
  if (!unwinder_takes_lock())
    fork_during(throw_and_catch);
}

static sem_t made;
static void *make_and_wait(void *unused) {
  shared = [[Worker new] retain];
  sem_post(&made);
  pause();
  return NULL;
}

static void release_orphan(void) {
  [shared release];
  CHECK_EQ(deallocs_here, 0);
  [shared release];
  CHECK_EQ(deallocs_here, 1);
  shared = nil;
}

static void object_of_a_vanished_thread(void) {
  pthread_t thread;
  sem_init(&made, 0, 0);
  CHECK(pthread_create(&thread, NULL, make_and_wait, NULL) == 0);
  take(&made);
  in_child(release_orphan);
}

RUN_CASES(CASE(during_allocation), CASE(during_weak_references), CASE(during_atomic_properties),
          CASE(during_locks_and_associations), CASE(during_table_changes), CASE(during_throws),
          CASE(object_of_a_vanished_thread))
