#include "dispatch/collision.h"

#include "dispatch/lookup.h"
#include "model/cache.h"

thread_local uint32_t collision_sum;

void collision_study(Class cls, SEL selector) {
  // A signal handler may have interrupted the lock's holder.
  if (!lock_try_acquire(&class_lock))
    return;
  cache_bring_home_locked(cls, selector);
  lock_release(&class_lock);
}

IMP send_collided(id *receiver, SEL *selector, Class cls, bool returns_struct) {
  (void)receiver;
  collision_study(cls, *selector);
  return returns_struct ? (IMP)objc_msgSend_stret : objc_msgSend;
}
