// Finding and changing methods. Part of <objc/runtime.h>.
//
// A change takes effect on the next send, on every thread. For class methods, pass the metaclass.
#ifndef OBJCFAST_RUNTIME_METHODS_H
#define OBJCFAST_RUNTIME_METHODS_H

#include <objc/objc-types.h>

/// The method that the class has or inherits, after giving +resolveInstanceMethod: its chance.
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL name);
/// The same for a class method; `cls` is the class itself.
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL name);
/// The methods of the class and its categories, without inherited ones.
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *outCount);
/// Whether instances have a method for this name. Forwarding does not count.
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL name);
/// The function that a send would call. When there is no method, one that forwards.
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL name);
/// The same for a method that returns a structure in memory.
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL name);
/// Other names for class_getMethodImplementation and class_respondsToSelector.
OBJC_EXPORT IMP class_lookupMethod(Class cls, SEL name);
OBJC_EXPORT BOOL class_respondsToMethod(Class cls, SEL name);

/// Adds a method, which may override an inherited one. NO if the class itself has one already.
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types);
/// Replaces the class's own method and returns its former function, or adds one and returns NULL.
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types);
/// Forgets cached lookups. The functions here keep caches right without it.
OBJC_EXPORT void _objc_flush_caches(Class cls);

/// class_addMethod and class_replaceMethod for one object. object_getClass's answer stays the same.
OBJC_EXPORT BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types);
OBJC_EXPORT IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types);

OBJC_EXPORT SEL method_getName(Method method);
/// The method's selector, with its types.
OBJC_EXPORT SEL method_getTypedSelector_np(Method method);
OBJC_EXPORT IMP method_getImplementation(Method method);
/// Returns the former function.
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);
/// Atomic: a thread whose send has reached one new function never reaches the other old one.
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);

/// The encodings of the result and of each argument, each followed by an offset.
OBJC_EXPORT const char *method_getTypeEncoding(Method method);
/// The name and types together. The runtime owns the result.
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);
/// Counts self and _cmd, which are arguments 0 and 1.
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);
OBJC_EXPORT char *method_copyReturnType(Method method);
/// NULL when the index is past the last argument.
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);
/// These two fill the buffer as strncpy does.
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t size);
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer,
                                        size_t size);

/// A function that calls a copy of `block` with the receiver and the arguments, without _cmd.
OBJC_EXPORT IMP imp_implementationWithBlock(id block);
/// The block behind a function from imp_implementationWithBlock, or nil for any other.
OBJC_EXPORT id imp_getBlock(IMP imp);
/// Releases that block, after which the function must not be called.
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);
/// The method types that suit imp_implementationWithBlock(block), or NULL if it takes no receiver.
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block);

#endif
