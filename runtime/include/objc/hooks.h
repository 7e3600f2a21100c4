// Variables through which a Foundation library takes part in the runtime's work.
//
// Each starts as NULL or as a function that does nothing. Set them before starting threads.
#ifndef OBJCFAST_HOOKS_H
#define OBJCFAST_HOOKS_H

#include <objc/runtime.h>

struct objc_category;

/// Asked by objc_getClass for a class that is not registered.
OBJC_EXPORT Class (*_objc_lookup_class)(const char *name);
/// Told of each class as it loads, with a NULL category, and of each category with its class.
OBJC_EXPORT void (*_objc_load_callback)(Class cls, struct objc_category *category);

/// Asked first when a receiver has no method. An object that it returns gets the message instead.
OBJC_EXPORT id (*objc_proxy_lookup)(id receiver, SEL selector);
/// Asked next, for a function to call in place of the method. The answer is never cached.
OBJC_EXPORT IMP (*__objc_msg_forward2)(id receiver, SEL selector);
/// GNUstep Base sets this too. The runtime does not call it.
OBJC_EXPORT struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

/// Vets a weak load of an object that does its own counting: returns it, or nil if it is dying.
OBJC_EXPORT id (*_objc_weak_load)(id object);

/// The handler that objc_setUncaughtExceptionHandler sets.
OBJC_EXPORT void (*_objc_unexpected_exception)(id exception);
/// Names the class that stands for another language's exceptions in @catch, or Nil for none. The
/// argument is the unwinder's exception class. The answer is sent +exceptionWithForeignException:
/// with the unwinder's record, which the new object then owns; -rethrow on it resumes the throw.
OBJC_EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

/// For programs that ask about OBJC_CAP_TRACING and then install a hook. The answer to that is no,
/// and this returns ENOTSUP: an inlined send has no place for one. OBJC_TRACE_SEND traces sends.
typedef IMP (*objc_tracing_hook)(id receiver, SEL selector, IMP imp, int isReturn, void *result);
OBJC_EXPORT int objc_registerTracingHook(SEL selector, objc_tracing_hook hook);

#endif
