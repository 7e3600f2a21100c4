// Associated objects, which live in the side table. All selectors of one name are one key.
#pragma once

#include "object/side_table.h"

struct detached_associations {
  struct association first;
  struct map others;
};

/// Takes every association out of the record, to be released once the lock is dropped.
struct detached_associations associations_detach_locked(struct side_record *record);

/// Returns whether there was any.
bool associations_release(struct detached_associations *detached);
