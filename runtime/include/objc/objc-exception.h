// Throwing and catching. Each setter returns the function that it replaced.
#ifndef OBJCFAST_OBJC_EXCEPTION_H
#define OBJCFAST_OBJC_EXCEPTION_H

#include <objc/objc-types.h>

/// What `@throw object` calls. The object is retained until its last handler ends.
OBJC_EXPORT void objc_exception_throw(id object) __attribute__((noreturn));
/// Sends an exception on its way again, at the end of @finally. Takes the unwinder's record.
OBJC_EXPORT void objc_exception_rethrow(void *unwindRecord) __attribute__((noreturn));
/// Starts a handler, and returns the thrown object.
OBJC_EXPORT id objc_begin_catch(void *unwindRecord);
/// Ends the innermost handler.
OBJC_EXPORT void objc_end_catch(void);
/// Ends the program as an uncaught exception does.
OBJC_EXPORT void objc_terminate(void) __attribute__((noreturn));

/// Sees each object before it is thrown, and returns the one to throw.
typedef id (*objc_exception_preprocessor)(id exception);
OBJC_EXPORT objc_exception_preprocessor
objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor);

/// Decides whether `@catch (Class *)` takes an object. The default accepts instances of subclasses.
typedef int (*objc_exception_matcher)(Class catchClass, id exception);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);

/// Runs when nothing catches an object. If it returns, the runtime prints the object's class and
/// description and aborts.
typedef void (*objc_uncaught_exception_handler)(id exception);
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

#endif
