// The calls that common sends are rewritten to, and the functions that a root class is made of.
#ifndef OBJCFAST_OBJC_ALLOC_H
#define OBJCFAST_OBJC_ALLOC_H

#include <objc/objc-types.h>

// Each of these means exactly its message: it accepts nil and honours overrides.

/// `[cls alloc]`
OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
/// `[cls allocWithZone:nil]`
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
/// `[[cls alloc] init]`
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;
/// `[cls new]`
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;
/// `[object class]`
OBJC_EXPORT Class objc_opt_class(id object);
/// `[object self]`
OBJC_EXPORT id objc_opt_self(id object);
/// `[object isKindOfClass:cls]`
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);
/// `[object respondsToSelector:selector]`
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL selector);

// The bodies of a root class's methods.

/// +alloc: makes the instance, through +allocWithZone: if the class overrides that.
OBJC_EXPORT id _objc_rootAlloc(Class cls) OBJC_RETURNS_RETAINED;
/// +allocWithZone:, which ignores the zone.
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, void *zone) OBJC_RETURNS_RETAINED;
/// -init, which returns the object.
OBJC_EXPORT id _objc_rootInit(id object);
/// -dealloc, which destroys the ivars and frees the object.
OBJC_EXPORT void _objc_rootDealloc(id object);
OBJC_EXPORT id _objc_rootRetain(id object);
OBJC_EXPORT void _objc_rootRelease(id object);
OBJC_EXPORT id _objc_rootAutorelease(id object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);

/// Sets what +alloc does when there is no memory: it returns the handler's result. The default
/// handler names the class and aborts.
OBJC_EXPORT void _objc_setBadAllocHandler(id (*handler)(Class cls));

#endif
