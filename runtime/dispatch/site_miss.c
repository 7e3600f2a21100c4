// What a guarded site does when its guards fail.
//
// Studying a miss takes a lock, and some sites always miss. So a thread studies one miss in many,
// and the next one at once whenever a study pays. Sites are thus taught in the order of their heat.
#include "base/options.h"
#include "dispatch/lookup.h"
#include "model/site.h"

enum { LEAST_PATIENCE = 16, MOST_PATIENCE = 1 << 14 };

static _Thread_local uint32_t vain_studies;

static bool learn(struct site *site, Class cls) {
  if (!cls || !class_has(cls, CLASS_INITIALIZED) || OPTION_COVERS(trace_send, cls->name))
    return false;
  // A signal handler may have interrupted the lock's holder.
  if (__atomic_exchange_n(&class_lock.held, true, __ATOMIC_ACQUIRE))
    return false;
  bool has_learnt = site_learn_locked(site, cls);
  store_release(&class_lock.held, false);
  return has_learnt;
}

static void study(struct site *site, Class cls) {
  if (learn(site, cls)) {
    vain_studies = 0;
    this_thread.site_patience = 0;
    return;
  }
  vain_studies++;
  uint32_t limit = LEAST_PATIENCE * vain_studies;
  if (vain_studies >= MOST_PATIENCE / LEAST_PATIENCE)
    limit = MOST_PATIENCE;
  // An uneven wait, or a loop could keep presenting the same hopeless site.
  this_thread.site_patience =
      (int32_t)((hash_address((void *)(uintptr_t)vain_studies) >> 32) % limit);
}

IMP site_missed(id *receiver, SEL *selector, Class unused, bool returns_struct) {
  (void)unused;
  struct site *site = (struct site *)*selector;
  *selector = site->selector;
  study(site, isa_of(pointer_or_stand_in(*receiver)));
  return returns_struct ? (IMP)objc_msgSend_stret : objc_msgSend;
}

IMP site_lookup_super(id receiver, Class start, struct site *site) {
  IMP imp = objc_msg_lookup_super(&(struct objc_super){receiver, start}, site->selector);
  if (--this_thread.site_patience < 0)
    study(site, start);
  return imp;
}
