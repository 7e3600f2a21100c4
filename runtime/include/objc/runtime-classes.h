// Finding, inspecting and making classes. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_CLASSES_H
#define OBJCFAST_RUNTIME_CLASSES_H

#include <objc/objc-types.h>

/// The class or alias with this name, or Nil. Asks the hooks about a name that it does not know.
OBJC_EXPORT Class objc_getClass(const char *name);
/// Like objc_getClass, but leaves `_objc_lookup_class` unasked.
OBJC_EXPORT Class objc_lookUpClass(const char *name);
/// Like objc_getClass, but aborts when there is no such class.
OBJC_EXPORT Class objc_getRequiredClass(const char *name);
/// The metaclass of the class with this name, or Nil.
OBJC_EXPORT Class objc_getMetaClass(const char *name);

/// Stores at most `capacity` classes, and returns how many are registered.
OBJC_EXPORT int objc_getClassList(Class *buffer, int capacity);
/// Every registered class.
OBJC_EXPORT Class *objc_copyClassList(unsigned int *outCount);

/// Supplies a class for an unknown name: stores it and returns YES, or calls the previous hook.
typedef BOOL (*objc_hook_getClass)(const char *name, Class *outClass);
#define OBJC_GETCLASSHOOK_DEFINED 1
/// Installs `hook`, after storing the previous one, which is never NULL. A hook that asks for the
/// name that it was given is not called again.
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *outPrevious);

/// The class's name, or "nil" for Nil.
OBJC_EXPORT const char *class_getName(Class cls);
OBJC_EXPORT BOOL class_isMetaClass(Class cls);
/// Nil for a root class. A root's metaclass has the root class as its superclass.
OBJC_EXPORT Class class_getSuperclass(Class cls);
/// Moves the class below another, and returns the former superclass. No ivar moves. Its
/// metaclass follows. A move that would make a cycle is reported, and returns Nil.
OBJC_EXPORT Class class_setSuperclass(Class cls, Class superclass);
/// The bytes that an instance's ivars take, inherited ones included.
OBJC_EXPORT size_t class_getInstanceSize(Class cls);
/// A number kept for archivers. It starts at 0.
OBJC_EXPORT int class_getVersion(Class cls);
OBJC_EXPORT void class_setVersion(Class cls, int version);

/// Starts a class and its metaclass, each followed by `extraBytes`. A Nil superclass makes a root.
/// Returns Nil when the name is taken.
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
/// Finishes a class from objc_allocateClassPair: it can now be found and have instances.
OBJC_EXPORT void objc_registerClassPair(Class cls);
/// Frees a class from objc_allocateClassPair. It must have no instance. If it has subclasses,
/// that is reported: its name is free at once, and its memory goes with the last of them.
OBJC_EXPORT void objc_disposeClassPair(Class cls);
/// Registers a class with the superclass, ivars and methods of `original` under a new name.
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

/// Lets objc_getClass find the class by a second name. NO when that names another class.
OBJC_EXPORT BOOL class_registerAlias_np(Class cls, const char *alias);
/// The class that this alias stands for. Nil for a class's own name.
OBJC_EXPORT Class alias_getClass(const char *alias);
/// Makes `cls` the class of tagged pointers whose low bits are `tag`, 1 to 7. NO if it is taken.
OBJC_EXPORT BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);
/// Runs +initialize for the receiver's class, unless it has run.
OBJC_EXPORT void objc_send_initialize(id receiver);

#endif
