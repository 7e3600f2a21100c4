// For code that was written to run with or without garbage collection. There is none, so these
// are what they are on any runtime while it is off.
#ifndef OBJCFAST_OBJC_AUTO_H
#define OBJCFAST_OBJC_AUTO_H

#include <objc/runtime.h>

enum {
  OBJC_RATIO_COLLECTION = 0,
  OBJC_GENERATIONAL_COLLECTION = 1,
  OBJC_FULL_COLLECTION = 2,
  OBJC_EXHAUSTIVE_COLLECTION = 3,
  OBJC_COLLECT_IF_NEEDED = 1 << 3,
  OBJC_WAIT_UNTIL_DONE = 1 << 4,
  OBJC_CLEAR_RESIDENT_STACK = 1
};

#define OBJC_WITHOUT_COLLECTOR static __inline__ __attribute__((unused))

OBJC_WITHOUT_COLLECTOR BOOL objc_collectingEnabled(void) { return NO; }
OBJC_WITHOUT_COLLECTOR BOOL objc_collecting_enabled(void) { return NO; }
OBJC_WITHOUT_COLLECTOR BOOL objc_is_finalized(void *object) { return (void)object, NO; }
OBJC_WITHOUT_COLLECTOR void objc_collect(unsigned long options) { (void)options; }
OBJC_WITHOUT_COLLECTOR void objc_clear_stack(unsigned long options) { (void)options; }
OBJC_WITHOUT_COLLECTOR void objc_finalizeOnMainThread(Class cls) { (void)cls; }
OBJC_WITHOUT_COLLECTOR void objc_startCollectorThread(void) {}
OBJC_WITHOUT_COLLECTOR void objc_registerThreadWithCollector(void) {}
OBJC_WITHOUT_COLLECTOR void objc_unregisterThreadWithCollector(void) {}
OBJC_WITHOUT_COLLECTOR void objc_assertRegisteredThreadWithCollector(void) {}

OBJC_WITHOUT_COLLECTOR void *objc_memmove_collectable(void *to, const void *from, size_t size) {
  return __builtin_memmove(to, from, size);
}

// These count nothing, which ARC does not allow.
#if !__has_feature(objc_arc)
OBJC_WITHOUT_COLLECTOR id objc_read_weak(id *location) { return *location; }
OBJC_WITHOUT_COLLECTOR id objc_assign_global(id value, id *location) { return *location = value; }
#define objc_assign_strongCast objc_assign_global
#define objc_assign_weak objc_assign_global

OBJC_WITHOUT_COLLECTOR id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
  return *(id *)(void *)((char *)object + offset) = value;
}

OBJC_WITHOUT_COLLECTOR BOOL objc_atomicCompareAndSwapPtr(id expected, id value,
                                                         volatile id *location) {
  return __sync_bool_compare_and_swap((void *volatile *)location, (void *)expected, (void *)value);
}
#define objc_atomicCompareAndSwapPtrBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobal objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobalBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariable objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariableBarrier objc_atomicCompareAndSwapPtr
#endif

#endif
