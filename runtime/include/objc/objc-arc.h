// Reference counting, autorelease pools and weak references: the functions that ARC calls.
//
// All accept nil, tagged pointers, classes and blocks. objc_loadWeak and objc_storeWeak are in
// <objc/runtime.h>.
#ifndef OBJCFAST_OBJC_ARC_H
#define OBJCFAST_OBJC_ARC_H

#include <objc/objc-alloc.h>
#include <objc/runtime.h>

/// These mean the same as the messages, and send them to a class that overrides them.
/// Autoreleasing an object that is being deallocated does nothing.
OBJC_EXPORT id objc_retain(id object);
OBJC_EXPORT void objc_release(id object);
OBJC_EXPORT id objc_autorelease(id object);
OBJC_EXPORT id objc_retainAutorelease(id object);
/// Moves a block to the heap, or retains it if it is there.
OBJC_EXPORT id objc_retainBlock(id block);
/// Retains `object`, stores it, and releases what the variable held.
OBJC_EXPORT void objc_storeStrong(id *location, id object);

/// Autoreleases a function's result, unless the caller is about to take it over.
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);
/// Takes over the result of the call just made, if that call autoreleased it last; or retains it.
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);
/// Lets go of the result of the call just made, if it was handed over.
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

/// Starts a pool on this thread, and returns its token.
OBJC_EXPORT void *objc_autoreleasePoolPush(void);
/// Releases what was autoreleased since the token was made, inner pools included.
OBJC_EXPORT void objc_autoreleasePoolPop(void *token);
/// How many releases are waiting in this thread's pools: all, and those of one object.
OBJC_EXPORT unsigned long objc_arc_autorelease_count_np(void);
OBJC_EXPORT unsigned long objc_arc_autorelease_count_for_object_np(id object);

/// Makes uninitialised memory a weak variable that refers to `object`.
OBJC_EXPORT id objc_initWeak(id *location, id object);
/// The object that a weak variable refers to, retained, or nil.
OBJC_EXPORT id objc_loadWeakRetained(id *location);
/// Initialise `to` from another weak variable. A move leaves `from` nil.
OBJC_EXPORT void objc_copyWeak(id *to, id *from);
OBJC_EXPORT void objc_moveWeak(id *to, id *from);
/// Ends the life of a weak variable.
OBJC_EXPORT void objc_destroyWeak(id *location);
/// Clears the weak references to an object that is about to be freed. Harmless when repeated.
OBJC_EXPORT BOOL objc_delete_weak_refs(id object);

/// The counting of a root class: these send neither -retain nor -release.
OBJC_EXPORT id objc_retain_fast_np(id object);
/// Sends -dealloc after the last release.
OBJC_EXPORT void objc_release_fast_np(id object);
/// Returns YES after the last release, with weak references cleared; the caller deallocates.
OBJC_EXPORT BOOL objc_release_fast_no_destroy_np(id object);
OBJC_EXPORT size_t object_getRetainCount_np(id object);

#endif
