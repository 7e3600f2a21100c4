// Throwing an object, and the hooks that watch it on its way.

#include "base/report.h"
#include "exceptions/cxx.h"
#include "fast/lookup.h"

#include <objc/hooks.h>
#include <objc/objc-exception.h>
#include <stdlib.h>
#include <string.h>

void (*_objc_unexpected_exception)(id exception);
Class (*_objc_class_for_boxing_foreign_exception)(int64_t exception_class);

// The defaults are functions, so that a hook can always call the one that it replaced.
static id keep_object(id object) { return object; }

static int is_kind_of(Class wanted, id object) {
  return class_descends_from(object_getClass(object), wanted);
}

static objc_exception_preprocessor preprocessor = keep_object;
static objc_exception_matcher matcher = is_kind_of;

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor next) {
  return __atomic_exchange_n(&preprocessor, next ? next : keep_object, __ATOMIC_ACQ_REL);
}

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher next) {
  return __atomic_exchange_n(&matcher, next ? next : is_kind_of, __ATOMIC_ACQ_REL);
}

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler next) {
  return __atomic_exchange_n(&_objc_unexpected_exception, next, __ATOMIC_ACQ_REL);
}

bool exception_is_caught_by(const char *class_name, Class cls, id object) {
  if (class_name[0] == ANY_OBJECT[0])
    return true;
  objc_exception_matcher match = load_acquire(&matcher);
  if (unlikely(match != is_kind_of) && object) {
    Class wanted = objc_lookUpClass(class_name);
    return wanted && match(wanted, object);
  }
  // Comparing names spares a lookup under the class table's lock.
  for (; cls; cls = class_getSuperclass(cls))
    if (strcmp(class_getName(cls), class_name) == 0 && !class_isMetaClass(cls))
      return true;
  return false;
}

static id send_if_understood(id receiver, const char *name) {
  SEL selector = sel_registerName(name);
  if (!class_respondsToSelector(object_getClass(receiver), selector))
    return nil;
  return ((id(*)(id, SEL))objc_msgSend)(receiver, selector);
}

/// +exceptionWithForeignException:, once any exception has been boxed.
static SEL box_selector;

Class exception_box_class(const struct _Unwind_Exception *exception) {
  Class (*hook)(int64_t) = load_acquire(&_objc_class_for_boxing_foreign_exception);
  return hook ? hook((int64_t)exception->exception_class) : Nil;
}

struct _Unwind_Exception *exception_box(struct _Unwind_Exception *exception, Class box_class) {
  SEL selector = sel_registerName("exceptionWithForeignException:");
  store_release(&box_selector, selector);
  if (cxx_owns(exception))
    cxx_count_uncaught(-1);
  id box = ((id(*)(Class, SEL, void *))objc_msgSend)(box_class, selector, exception);
  return &thrown_create(box)->header.unwind;
}

static void unbox_and_rethrow(id object, SEL selector) {
  Class cls = object_getClass(object);
  if (!class_respondsToSelector(object_getClass((id)cls), selector))
    return;
  const struct cxx_library *cxx = cxx_library();
  int holds_cxx = cxx && cls == exception_box_class(&(struct _Unwind_Exception){
                                    .exception_class = cxx->exception_class});
  cxx_count_uncaught(holds_cxx);
  send_if_understood(object, "rethrow");
  cxx_count_uncaught(-holds_cxx);
}

static thread_local bool is_reporting;

static void abandon_report(struct thrown *const *thrown) {
  is_reporting = false;
  _Unwind_DeleteException(&(*thrown)->header.unwind);
}

[[noreturn]] static SLOW_PATH void end_uncaught(struct thrown *thrown) {
  // The uncaught handler may end just this thread.
  ON_SCOPE_EXIT(abandon_report) struct thrown *const reported = thrown;
  cxx_count_uncaught(-thrown->is_known_to_cxx);
  exception_report_uncaught(thrown->object);
  abort();
}

// Inlined, because the unwinder pays for each frame twice.
__attribute__((always_inline)) void exception_raise(id object) {
  struct thrown *thrown = thrown_create(object);
  cxx_adopt(thrown);
  _Unwind_RaiseException(&thrown->header.unwind);
  end_uncaught(thrown);
}

void objc_exception_throw(id object) {
  // `@throw;` in a catch-all passes whatever the handler was given, which may be no object.
  exception_rethrow_if_foreign(object);
  cxx_rethrow_if_caught(object);
  SEL boxing = load_acquire(&box_selector);
  if (unlikely(boxing))
    unbox_and_rethrow(object, boxing);
  exception_raise(load_acquire(&preprocessor)(object));
}

void exception_report_uncaught(id object) {
  const char *class_name = object_getClassName(object);
  if (is_reporting)
    fatal("uncaught exception of class %s, thrown while another was being reported", class_name);
  is_reporting = true;
  objc_uncaught_exception_handler handler = load_acquire(&_objc_unexpected_exception);
  if (handler)
    handler(object);
  id description = send_if_understood(object, "description");
  const char *text = (const char *)send_if_understood(description, "UTF8String");
  report("uncaught exception of class %s%s%s", class_name, text ? ": " : "", text ? text : "");
}
