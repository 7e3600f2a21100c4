// The Objective-C handlers that a thread is running, and how each ends or resumes its exception.
// Objective-C++ handlers call the C++ library instead.

#include "base/memory.h"
#include "base/report.h"
#include "exceptions/cxx.h"

#include <objc/objc-exception.h>
#include <stdlib.h>

struct handler {
  struct handler *outer;
  struct _Unwind_Exception *exception;
  unsigned depth;    ///< A rethrown exception can be caught again inside its own handler.
  bool is_cxx;       ///< The C++ library decides when the exception dies.
  bool is_in_flight; ///< It was rethrown, so the end of the handler must not free it.
};

static thread_local struct handler *innermost, outermost;
static thread_local struct _Unwind_Exception *forced;

void exception_note_forced(struct _Unwind_Exception *exception) { forced = exception; }

id objc_begin_catch(void *unwind_record) {
  struct _Unwind_Exception *exception = unwind_record;
  const struct thrown *thrown = thrown_of(exception);
  if (!innermost || innermost->exception != exception) {
    struct handler *handler = innermost ? allocate_zeroed(1, sizeof *handler) : &outermost;
    *handler = (struct handler){.outer = innermost,
                                .exception = exception,
                                .is_cxx = thrown ? thrown->is_known_to_cxx : cxx_owns(exception)};
    innermost = handler;
  }
  innermost->depth++;
  innermost->is_in_flight = false;
  if (innermost->is_cxx)
    cxx_library()->begin_catch(exception);
  // The record itself stands for a foreign exception: only `@throw;` can see it.
  return thrown ? thrown->object : (id)exception;
}

void exception_resume(struct _Unwind_Exception *exception) {
  _Unwind_Resume_or_Rethrow(exception);
  fatal("uncaught exception from another language, of class %#llx",
        (unsigned long long)exception->exception_class);
}

void objc_end_catch(void) {
  if (!innermost) {
    report("objc_end_catch was called outside a handler");
    return;
  }
  bool is_last = --innermost->depth == 0;
  const struct handler ended = *innermost;
  if (is_last) {
    if (innermost != &outermost)
      free(innermost);
    innermost = ended.outer;
  }
  if (ended.is_cxx)
    cxx_library()->end_catch();
  else if (is_last && !ended.is_in_flight)
    ended.exception == forced ? exception_resume(ended.exception)
                              : _Unwind_DeleteException(ended.exception);
}

static struct handler *handler_of(const void *exception) {
  struct handler *handler = innermost;
  while (handler && handler->exception != exception)
    handler = handler->outer;
  return handler;
}

[[noreturn]] static void rethrow_foreign(struct handler *handler) {
  if (handler->is_cxx)
    cxx_library()->rethrow();
  handler->is_in_flight = true;
  exception_resume(handler->exception);
}

void exception_rethrow_if_foreign(id token) {
  struct handler *handler = handler_of(token);
  if (unlikely(handler))
    rethrow_foreign(handler);
}

void objc_exception_rethrow(void *unwind_record) {
  // An object travels on in a new record, and the old one ends with its handler.
  const struct thrown *thrown = thrown_of(unwind_record);
  if (thrown)
    exception_raise(thrown->object);
  exception_rethrow_if_foreign(unwind_record);
  exception_resume(unwind_record);
}

void objc_terminate(void) {
  struct _Unwind_Exception *exception = cxx_innermost_caught();
  if (!exception && innermost)
    exception = innermost->exception;
  const struct thrown *thrown = exception ? thrown_of(exception) : NULL;
  if (!thrown)
    fatal("objc_terminate was called with no Objective-C exception in hand");
  exception_report_uncaught(thrown->object);
  abort();
}
