// Instance variables. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_IVARS_H
#define OBJCFAST_RUNTIME_IVARS_H

#include <objc/objc-types.h>

/// The ivar with this name in the class or a superclass.
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);
/// The ivar with this name in the metaclass.
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);
/// The ivars that the class itself declares.
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *outCount);
/// Adds an ivar to a class that is allocated but not yet registered.
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2Alignment,
                               const char *types);

/// Which words of the class's own ivars are strong references. Each byte holds a count of words to
/// skip in its high half and a count of references in its low half; a zero byte ends the list.
OBJC_EXPORT const uint8_t *class_getIvarLayout(Class cls);
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t *layout);
/// The same for weak references.
OBJC_EXPORT const uint8_t *class_getWeakIvarLayout(Class cls);
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

OBJC_EXPORT const char *ivar_getName(Ivar ivar);
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);
/// The ivar's distance in bytes from the start of the object.
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

/// Reads an ivar of object type, weak ones included.
OBJC_EXPORT id object_getIvar(id object, Ivar ivar);
/// Writes an ivar of object type as its ownership asks. One compiled without ARC is just assigned.
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);
/// Like object_setIvar, but takes an ivar of unknown ownership as strong.
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);

/// The three functions above by name. Each returns the ivar that it found. The value of a
/// structure, union or array is passed by its address.
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name, void **outValue);
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name, void *value);
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name,
                                                             void *value);

#endif
