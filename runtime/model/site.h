// Teaches sites which classes they may accept, and makes them forget. See abi/site.h.
//
// Invariant: learning never calls malloc, and never waits, since a signal handler may be sending.
// Locking: class_lock.
#pragma once

#include "abi/metadata.h"
#include "abi/site.h"

/// Lets the site accept the class if all its expectations hold, and says whether it did. The class
/// is Nil for a site with no receiver.
bool site_learn_locked(struct site *site, Class cls);

/// Code behind a guard cannot deal with a failed allocation, which a program's handler may want to.
void sites_allow_allocation_locked(bool is_allowed);

void sites_reset_locked(SEL selector);
void sites_reset_all_locked(void);
