// fork returns, and the child can use the runtime, when a thread waits under one of the runtime's
// locks for an allocator that has fork handlers of its own.
// UNSUPPORTED: sanitized-runtime
// RUN: %cc -O2 %s -o %t && %run %t
// RUN: %cc -O2 -DREGISTERS_LATE %s -o %t.late && %run %t.late
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

#include <stdatomic.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);

static pthread_mutex_t allocator_mutex = PTHREAD_MUTEX_INITIALIZER;
static sem_t is_inside;
static _Thread_local volatile BOOL should_linger;
static atomic_int forks_prepared;

static void lock_allocator(void) {
  pthread_mutex_lock(&allocator_mutex);
  forks_prepared++;
}

static void unlock_allocator(void) { pthread_mutex_unlock(&allocator_mutex); }
static void register_handlers(void) {
  pthread_atfork(lock_allocator, unlock_allocator, unlock_allocator);
}

static void enter_allocator(void) {
#ifndef REGISTERS_LATE
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_handlers);
#endif
  if (should_linger) {
    should_linger = NO;
    int seen = forks_prepared;
    sem_post(&is_inside);
    for (int i = 0; i < 100 && forks_prepared == seen; i++)
      nap(1000);
  }
  pthread_mutex_lock(&allocator_mutex);
  pthread_mutex_unlock(&allocator_mutex);
}

void *malloc(size_t size) {
  enter_allocator();
  return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
  enter_allocator();
  return __libc_calloc(nmemb, size);
}

static char keys[20];

static void associate(id object) {
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    objc_setAssociatedObject(object, &keys[i], object, OBJC_ASSOCIATION_ASSIGN);
  for (size_t i = 0; i < COUNT_OF(keys); i++)
    CHECK(objc_getAssociatedObject(object, &keys[i]) == object);
}

static void *associate_slowly(void *object) {
  associate([NSObject new]);
  should_linger = YES;
  associate(object);
  return NULL;
}

int main(void) {
  alarm(HANG_SECONDS);
#ifdef REGISTERS_LATE
  register_handlers();
#endif
  sem_init(&is_inside, 0, 0);
  for (int round = 0; round < 3; round++) {
    id object = [NSObject new];
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, associate_slowly, object) == 0);
    take(&is_inside);
    pid_t child = fork();
    if (child == 0) {
      alarm(HANG_SECONDS);
      associate(object);
      _exit(0);
    }
    CHECK_EQ(wait_for(child), 0);
    pthread_join(thread, NULL);
  }
}
