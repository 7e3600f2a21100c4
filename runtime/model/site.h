// Teaches guarded sites which classes they may accept, and makes them forget. See abi/site.h.
//
// Locking: class_lock.
#pragma once

#include "abi/site.h"

/// Lets the first case that fits accept an initialised class. Returns whether one did.
bool site_learn_locked(struct site *site, Class cls);

void sites_reset_locked(SEL selector);
void sites_reset_all_locked(void);
