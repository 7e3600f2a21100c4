#include "object/pool.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/thread_exit.h"
#include "dispatch/lookup.h"
#include "object/count.h"
#include "object/open_calls.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, ALWAYS_KEPT_CAPACITY = 1 << 12, PREFETCH_DISTANCE = 8 };

static thread_local struct {
  id *objects;
  size_t count;
  size_t limit; ///< The capacity, or 0 to send every addition to the slow path.
  id latest;    ///< The last object that was autoreleased, while it may still be taken back.
  struct pool_extras {
    size_t capacity;
    struct open_calls around_latest;
  } *extras;        ///< It exists while `objects` does.
  id autoreleasing; ///< The object whose own -autorelease is running.
} pool;

static void set_capacity(size_t capacity) {
  pool.objects = reallocate(pool.objects, capacity, sizeof(id));
  pool.extras->capacity = capacity;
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

static void drain_at_thread_exit(void) {
  objc_autoreleasePoolPop((void *)1);
  free(pool.objects);
  free(pool.extras);
  pool.objects = NULL;
  pool.extras = NULL;
  pool.limit = 0;
}

static void open_stack(void) {
  if (!pool.extras) {
    (void)at_thread_exit(EXIT_POOLS, drain_at_thread_exit);
    pool.extras = allocate_zeroed(1, sizeof *pool.extras);
    set_capacity(FIRST_CAPACITY);
  }
}

static SLOW_PATH void add_slow(id object) {
  if (object && OPTION_COVERS(debug_missing_pools, object_getClassName(object)) && !has_open_pool())
    objc_autoreleaseNoPool(object);
  open_stack();
  if (pool.count == pool.extras->capacity)
    set_capacity(2 * pool.count);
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
  pool.latest = nil;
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
    // The objects in a large pool have left the processor's cache.
    if (pool.count - height > PREFETCH_DISTANCE)
      __builtin_prefetch(
          (void *)((uintptr_t)pool.objects[pool.count - 1 - PREFETCH_DISTANCE] - sizeof(uint64_t)),
          1);
    id object = pool.objects[--pool.count];
    pool.objects[pool.count] = nil; // A stale entry would hide a leak from the checkers.
    release_fast(object);
  }
  pool.latest = nil;
  if (unlikely(pool.limit > ALWAYS_KEPT_CAPACITY) && pool.count < pool.limit / 8)
    set_capacity(pool.count < ALWAYS_KEPT_CAPACITY / 2 ? ALWAYS_KEPT_CAPACITY : 2 * pool.count);
}

FAST_PATH id offer_back(id object, struct call call) {
  pool.latest = object;
  return open_calls_note(object, &pool.extras->around_latest, call);
}

FAST_PATH bool is_deallocating_in_heap(id object) {
  return load_relaxed(&slot_of(object)->word) & WORD_DEALLOCATING;
}

// Whether the object will still be there when the pool is popped. An immortal one may be a stack
// block.
FAST_PATH bool can_wait(id object) {
  if (likely(heap_contains(object)))
    return !is_deallocating_in_heap(object);
  return is_pointer(object) && !is_plainly_immortal(object) && _objc_rootRetainCount(object);
}

static SLOW_PATH id root_autorelease_any(id object, struct call call) {
  if (!can_wait(object))
    return object;
  settle_returned();
  add(object);
  return offer_back(object, call);
}

FAST_PATH bool can_add_at_once(id object) {
  return likely(is_in_seen_heap(object) && !is_deallocating_in_heap(object) &&
                !this_thread.returned && pool.count < pool.limit);
}

FAST_PATH id add_and_offer_back(id object, struct call call) {
  pool.objects[pool.count++] = object;
  return offer_back(object, call);
}

id _objc_rootAutorelease(id object) {
  return can_add_at_once(object) ? add_and_offer_back(object, THIS_CALL)
                                 : root_autorelease_any(object, THIS_CALL);
}

static void restore_autoreleasing(const id *outer) { pool.autoreleasing = *outer; }

// An -autorelease may well end in objc_autorelease, which must then not send it again.
static SLOW_PATH id autorelease_any(id object, struct call call) {
  if (!is_pointer(object) || pool.autoreleasing == object ||
      !must_be_sent(object, CUSTOM_AUTORELEASE))
    return root_autorelease_any(object, call);
  ON_SCOPE_EXIT(restore_autoreleasing) const id outer = pool.autoreleasing;
  pool.autoreleasing = object;
  return SEND(id, object, autorelease);
}

FAST_PATH bool is_plain_autorelease(id object) {
  return can_add_at_once(object) && likely(!class_customizes(isa_of(object), CUSTOM_AUTORELEASE));
}

id objc_autorelease(id object) {
  if (is_plain_autorelease(object))
    return add_and_offer_back(object, THIS_CALL);
  return is_pointer(object) ? autorelease_any(object, THIS_CALL) : object;
}

static SLOW_PATH id autorelease_for_good(id object) {
  object = objc_autorelease(object);
  pool.latest = nil;
  return object;
}

// ARC calls this to keep an object until the pool is popped, so it is not offered back.
id objc_retainAutorelease(id object) {
  object = retain_fast(object);
  if (!is_plain_autorelease(object))
    return autorelease_for_good(object);
  pool.objects[pool.count++] = object;
  return object;
}

// Without a stack, nothing would release an unclaimed object when the thread ends.
FAST_PATH id leave_for_caller(id object) {
  const void *return_address = __builtin_return_address(0);
  if (unlikely(!is_in_seen_heap(object) || class_customizes(isa_of(object), CUSTOM_RR) ||
               is_deallocating_in_heap(object) || !pool.limit || this_thread.returned ||
               !is_marked_for_claim(return_address))) __attribute__
    ((musttail)) return objc_autorelease(object);
  this_thread.returned = object;
  this_thread.returned_to = (uintptr_t)return_address;
  return object;
}

id objc_autoreleaseReturnValue(id object) { return leave_for_caller(object); }
id objc_retainAutoreleaseReturnValue(id object) { return leave_for_caller(retain_fast(object)); }

FAST_PATH bool try_claim(id object) {
  if (this_thread.returned != object ||
      (uintptr_t)__builtin_return_address(0) - this_thread.returned_to != MARKED_CLAIM_DISTANCE)
    return false;
  this_thread.returned = nil;
  return true;
}

// Every claim forgets `latest`: its call may return that object again, and make no entry then.
FAST_PATH bool try_take_back(id object, struct call claim) {
  bool is_latest = object && pool.latest == object;
  pool.latest = nil;
  if (!is_latest || this_thread.returned || !pool.count || pool.objects[pool.count - 1] != object ||
      !open_calls_include_previous(&pool.extras->around_latest, claim))
    return false;
  pool.objects[--pool.count] = nil;
  return true;
}

static SLOW_PATH id claim_or_take_back_or_retain(id object) {
  return try_take_back(object, THIS_CALL) || try_claim(object) ? object : retain_fast(object);
}

id objc_retainAutoreleasedReturnValue(id object) {
  if (unlikely(pool.latest)) __attribute__
    ((musttail)) return claim_or_take_back_or_retain(object);
  return try_claim(object) ? object : retain_fast(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
  if (try_take_back(object, THIS_CALL) || try_claim(object))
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

void pools_init(void) { open_calls_init(); }
