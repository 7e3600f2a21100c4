// Making, inspecting and annotating objects. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_OBJECTS_H
#define OBJCFAST_RUNTIME_OBJECTS_H

#include <objc/objc-types.h>

/// A zeroed instance followed by `extraBytes`, with its C++ ivars constructed. Nil without memory.
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;
/// A new instance with the ivars of `object`. Strong and weak ivars are copied as such.
OBJC_EXPORT id object_copy(id object, size_t extraBytes) OBJC_RETURNS_RETAINED;
/// The same two with a zone, which is ignored.
OBJC_EXPORT id class_createInstanceFromZone(Class cls, size_t extraBytes,
                                            void *zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id object_copyFromZone(id object, size_t extraBytes, void *zone) OBJC_RETURNS_RETAINED;
/// Does what objc_destructInstance does and frees the memory. Returns nil.
OBJC_EXPORT id object_dispose(id object);

/// Makes an instance in the caller's zeroed, aligned storage of class_getInstanceSize bytes.
/// The storage may be a destructed instance. Storage within a live object is refused with a message
/// and nil, where counting would overwrite that object.
OBJC_EXPORT id objc_constructInstance(Class cls, void *storage);
/// Destroys the ivars, drops associations and clears weak references. Returns the storage.
OBJC_EXPORT void *objc_destructInstance(id object);

/// The object's class; for a class, its metaclass. Accepts tagged pointers.
OBJC_EXPORT Class object_getClass(id object);
/// Changes the object's class, and returns the former one.
OBJC_EXPORT Class object_setClass(id object, Class cls);
/// The name of the object's class, or "nil".
OBJC_EXPORT const char *object_getClassName(id object);
/// Whether the object is a class or a metaclass.
OBJC_EXPORT BOOL object_isClass(id object);
/// The extra bytes that were asked for when the object was made.
OBJC_EXPORT void *object_getIndexedIvars(id object);

/// The object that a weak variable refers to, autoreleased, or nil once it is being deallocated.
OBJC_EXPORT id objc_loadWeak(id *location);
/// Points a weak variable, which is nil or already registered, at `object`. Returns what it stored.
OBJC_EXPORT id objc_storeWeak(id *location, id object);

/// How an association holds its value. The last two make reads safe against concurrent writes.
typedef uintptr_t objc_AssociationPolicy;
enum {
  OBJC_ASSOCIATION_ASSIGN = 0,
  OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
  OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
  OBJC_ASSOCIATION_RETAIN = 0x301,
  OBJC_ASSOCIATION_COPY = 0x303
};

/// Attaches `value` to the object until that dies. Keys are compared as addresses; nil detaches.
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);
/// Detaches every value, whoever attached it.
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

/// Called by a for-in loop whose collection has changed. Runs the handler, or aborts without one.
OBJC_EXPORT void objc_enumerationMutation(id collection);
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));

#endif
