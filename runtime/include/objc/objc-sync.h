// The locks behind @synchronized: one recursive lock for each object.
#ifndef OBJCFAST_OBJC_SYNC_H
#define OBJCFAST_OBJC_SYNC_H

#include <objc/objc-types.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// Takes the object's lock. Does nothing for nil.
OBJC_EXPORT int objc_sync_enter(id object);
/// Gives the lock up, or returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this thread does not hold it.
OBJC_EXPORT int objc_sync_exit(id object);

#endif
