// What happens when a site does not accept a class.
//
// Studying a miss takes time, and some sites always miss. So a thread studies one miss in many, and
// the next one at once whenever a study pays. Sites are thus taught in the order of their heat.
#include "dispatch/lookup.h"
#include "model/site.h"

enum { SHORTEST_BACK_OFF = 16, LONGEST_BACK_OFF = 1 << 14 };

static thread_local uint32_t failed_studies;

static bool try_to_learn(struct site *site, Class cls) {
  // A signal handler may have interrupted the lock's holder.
  if (!lock_try_acquire(&class_lock))
    return false;
  bool has_learnt = site_learn_locked(site, cls);
  lock_release(&class_lock);
  return has_learnt;
}

static void back_off_unless(bool has_learnt) {
  if (has_learnt) {
    failed_studies = 0;
    this_thread.misses_until_study = 0;
    return;
  }
  failed_studies++;
  uint32_t limit = failed_studies < LONGEST_BACK_OFF / SHORTEST_BACK_OFF
                       ? SHORTEST_BACK_OFF * failed_studies
                       : LONGEST_BACK_OFF;
  // An uneven wait, or a loop could keep presenting the same hopeless site.
  this_thread.misses_until_study =
      (int32_t)((hash_address((void *)(uintptr_t)failed_studies) >> 32) % limit);
}

void site_study(struct site *site, Class cls) { back_off_unless(try_to_learn(site, cls)); }

void site_study_guesses(struct site *const *sites, Class cls) {
  while (*sites && !try_to_learn(*sites, cls))
    sites++;
  back_off_unless(*sites);
}

IMP site_missed(id *receiver, SEL *selector, Class unused, bool returns_struct) {
  (void)unused;
  struct site *site = (struct site *)*selector;
  *selector = (SEL)expectations_of(site)->selector;
  back_off_unless(is_pointer(*receiver) && try_to_learn(site, isa_of(*receiver)));
  return returns_struct ? (IMP)objc_msgSend_stret : objc_msgSend;
}
