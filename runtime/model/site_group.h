// Hands out the codes by which guards recognise classes. See abi/site.h.
//
// A code is never reused, so a disposed class needs no forgetting. Once the 184,756 groups are
// spent, new classes simply fail every guard.
//
// Locking: class_lock.
#pragma once

#include "abi/metadata.h"
#include "abi/site.h"

#define SITE_GROUP_MASK (~UINT64_C(0) << SITE_MEMBER_BITS)

/// Gives the class a code unless it has one. Returns false if none is left.
bool class_join_site_group_locked(Class cls);
