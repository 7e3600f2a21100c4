// An object that knows whether it is alive, and a count of those that are.
#pragma once

#import <objc/NSObject.h>
#import <objc/objc-arc.h>
#import <objc/runtime.h>

#include "check.h"

static long live;

@interface Tracked : NSObject {
@public
  int is_alive;
}
@property(atomic, retain) Tracked *held;
@end

@implementation Tracked
- (instancetype)init {
  is_alive = 1;
  __atomic_fetch_add(&live, 1, __ATOMIC_RELAXED);
  return self;
}
- (void)dealloc {
  CHECK(is_alive--);
  __atomic_fetch_sub(&live, 1, __ATOMIC_RELAXED);
  [_held release];
  [super dealloc];
}
@end

static inline void count_up_and_down(Tracked *object, long times) {
  for (long i = 0; i < times; i++)
    [object retain];
  for (long i = 0; i < times; i++)
    [object release];
  CHECK(object->is_alive);
}

/// Whether one thread may count the object without atomics; see abi/thread.h.
static inline int owner_of(Tracked *object) {
  return (int)(__atomic_load_n((unsigned long *)object - 1, __ATOMIC_RELAXED) & 0xff);
}

static inline void on_another_thread(void *(*body)(void *), void *argument) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, body, argument) == 0);
  pthread_join(thread, NULL);
}

static inline void *count_once(void *object) {
  count_up_and_down(object, 1);
  return NULL;
}
