#include "object/pool.h"

#include "base/memory.h"
#include "base/options.h"
#include "dispatch/lookup.h"
#include "object/count.h"

#include <pthread.h>
#include <stdlib.h>

enum {
  FIRST_CAPACITY = 256,
  ALWAYS_KEPT_CAPACITY = 1 << 16,
  // Between the two return addresses lie one move and one call, on both processors.
  CLAIM_DISTANCE = 8,
};

static _Thread_local struct {
  id *objects;
  size_t count;
  size_t limit; ///< The capacity, or 0 to send every addition to the slow path.
  size_t capacity;
  id autoreleasing; ///< The object whose own -autorelease is running.
} pool;

static pthread_key_t exit_key;

static void set_capacity(size_t capacity) {
  pool.objects = reallocate(pool.objects, capacity, sizeof(id));
  pool.capacity = capacity;
  pool.limit = options.debug_missing_pools ? 0 : capacity;
}

// Under the option, each pool starts with a nil.
static bool has_open_pool(void) {
  for (size_t i = 0; i < pool.count; i++)
    if (!pool.objects[i])
      return true;
  return false;
}

/// A place for a breakpoint.
SLOW_PATH void objc_autoreleaseNoPool(id object);
void objc_autoreleaseNoPool(id object) {
  report("the %s at %p is autoreleased with no pool in place; break on objc_autoreleaseNoPool",
         object_getClassName(object), (void *)object);
}

// Returns whether additions may take the fast path.
static SLOW_PATH bool open_stack(void) {
  if (!pool.capacity) {
    (void)pthread_setspecific(exit_key, &pool);
    set_capacity(FIRST_CAPACITY);
  }
  return pool.limit;
}

static SLOW_PATH void add_slow(id object) {
  if (object && OPTION_COVERS(debug_missing_pools, object_getClassName(object)) && !has_open_pool())
    objc_autoreleaseNoPool(object);
  open_stack();
  if (pool.count == pool.capacity)
    set_capacity(2 * pool.capacity);
  pool.objects[pool.count++] = object;
}

FAST_PATH void add(id object) {
  if (likely(pool.count < pool.limit))
    pool.objects[pool.count++] = object;
  else
    add_slow(object);
}

FAST_PATH void settle_returned(void) {
  id returned = this_thread.returned;
  if (unlikely(returned)) {
    this_thread.returned = nil;
    add(returned);
  }
}

void *objc_autoreleasePoolPush(void) {
  settle_returned();
  void *token = (void *)(pool.count + 1);
  if (unlikely(options.debug_missing_pools))
    add_slow(nil);
  return token;
}

void objc_autoreleasePoolPop(void *token) {
  size_t height = (uintptr_t)token - 1;
  if (height > pool.count)
    return;
  // Each release may autorelease more.
  while (settle_returned(), pool.count > height) {
    id object = pool.objects[--pool.count];
    pool.objects[pool.count] = nil; // A stale entry would hide a leak from the checkers.
    release_fast(object);
  }
  if (unlikely(pool.capacity > ALWAYS_KEPT_CAPACITY) && pool.count < pool.capacity / 8)
    set_capacity(pool.count < ALWAYS_KEPT_CAPACITY / 2 ? ALWAYS_KEPT_CAPACITY : 2 * pool.count);
}

id _objc_rootAutorelease(id object) {
  // An immortal object may be a stack block, which will be gone when the pool is popped.
  if (likely(heap_contains(object)) || (is_pointer(object) && !is_plainly_immortal(object))) {
    settle_returned();
    add(object);
  }
  return object;
}

static void restore_autoreleasing(const id *outer) { pool.autoreleasing = *outer; }

// An -autorelease may well end in objc_autorelease, which must then not send it again.
static SLOW_PATH id autorelease_any(id object) {
  if (pool.autoreleasing == object || !must_be_sent(object, CUSTOM_AUTORELEASE))
    return _objc_rootAutorelease(object);
  ON_SCOPE_EXIT(restore_autoreleasing) const id outer = pool.autoreleasing;
  pool.autoreleasing = object;
  return SEND(id, object, autorelease);
}

id objc_autorelease(id object) {
  if (unlikely(!is_in_seen_heap(object) || class_customizes(isa_of(object), CUSTOM_AUTORELEASE) ||
               this_thread.returned || pool.count >= pool.limit))
    return is_pointer(object) ? autorelease_any(object) : object;
  add(object);
  return object;
}

id objc_retainAutorelease(id object) { return objc_autorelease(retain_fast(object)); }

// Without a stack, nothing would release an unclaimed object when the thread ends.
FAST_PATH id leave_for_caller(id object, const void *return_address) {
  if (unlikely(!is_in_seen_heap(object) || class_customizes(isa_of(object), CUSTOM_RR) ||
               (!pool.limit && !open_stack())))
    return objc_autorelease(object);
  settle_returned();
  this_thread.returned = object;
  this_thread.returned_to = (uintptr_t)return_address;
  return object;
}

id objc_autoreleaseReturnValue(id object) {
  return leave_for_caller(object, __builtin_return_address(0));
}

id objc_retainAutoreleaseReturnValue(id object) {
  return leave_for_caller(retain_fast(object), __builtin_return_address(0));
}

FAST_PATH bool try_claim(id object, const void *return_address) {
  if (this_thread.returned != object ||
      (uintptr_t)return_address - this_thread.returned_to != CLAIM_DISTANCE)
    return false;
  this_thread.returned = nil;
  return true;
}

id objc_retainAutoreleasedReturnValue(id object) {
  return try_claim(object, __builtin_return_address(0)) ? object : retain_fast(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
  if (try_claim(object, __builtin_return_address(0)))
    release_fast(object);
  return object;
}

// Nil counts every object.
static unsigned long count_waiting(id object) {
  settle_returned();
  unsigned long count = 0;
  for (size_t i = 0; i < pool.count; i++)
    count += object ? pool.objects[i] == object : pool.objects[i] != nil;
  return count;
}

unsigned long objc_arc_autorelease_count_np(void) { return count_waiting(nil); }

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
  return object ? count_waiting(object) : 0;
}

static void drain_at_thread_exit(void *unused) {
  (void)unused;
  objc_autoreleasePoolPop((void *)1);
  free(pool.objects);
  pool.objects = NULL;
  pool.capacity = pool.limit = 0;
}

void pools_init(void) {
  if (pthread_key_create(&exit_key, drain_at_thread_exit) != 0)
    fatal("no thread-specific key is left for the autorelease pools");
}
