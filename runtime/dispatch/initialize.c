#include "dispatch/initialize.h"

#include "base/fork.h"
#include "base/options.h"
#include "base/report.h"
#include "model/method.h"
#include "model/overrides.h"
#include "model/selector.h"

static uint32_t finish_count; ///< What waiting threads sleep on.
static bool has_waiters;

static void finish_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (cls->superclass && !class_has(cls->superclass, CLASS_INITIALIZED)) {
    class_set_info(cls, CLASS_AWAITING_SUPERCLASS);
    return;
  }
  assert(class_has(cls, CLASS_IN_USE) && "changes to methods reach its caches");
  class_set_info(metaclass_of(cls), CLASS_INITIALIZED);
  class_set_info(cls, CLASS_INITIALIZED);
  class_publish_fast_paths_locked(cls);
  for (Class subclass = cls->first_subclass; subclass && class_has(subclass, CLASS_IN_USE);
       subclass = subclass->next_sibling)
    if (class_has(subclass, CLASS_AWAITING_SUPERCLASS) && !class_has(subclass, CLASS_INITIALIZED))
      finish_locked(subclass);
  store_relaxed(&finish_count, finish_count + 1);
  if (has_waiters)
    futex_wake_all(&finish_count);
  has_waiters = false;
}

// It runs when +initialize throws, too: the class is then taken as it is.
static void finish(const Class *cls) {
  if (under_thread_sanitizer())
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
  SCOPED_LOCK(&class_lock);
  finish_locked(*cls);
}

static void run_initialize(Class cls, IMP method) {
  ON_SCOPE_EXIT(finish) const Class running = cls;
  // A later send is ordered after this by a cache hit, which ThreadSanitizer cannot see.
  if (under_thread_sanitizer())
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  if (!method)
    return;
  TRACE_SCOPE(OPTION_COVERS(print_initialize, cls->name) || trace_is_open(), "+[%s initialize]",
              cls->name);
  ((void (*)(Class, SEL))method)(cls, SELECTOR(initialize));
}

// Waits until the class is initialised or it is this thread's turn, and says whether it is.
static bool claim(Class cls, IMP *method) {
  SCOPED_LOCK(&class_lock);
  while (class_has(cls, CLASS_INITIALIZING)) {
    if (class_has(cls, CLASS_INITIALIZED) ||
        metaclass_of(cls)->initializing_thread == current_thread())
      return false;
    if (!metaclass_of(cls)->initializing_thread)
      fatal("+[%s initialize] was running on another thread when the process forked, so the child "
            "cannot use the class",
            cls->name);
    uint32_t seen = finish_count;
    has_waiters = true;
    lock_release(&class_lock);
    futex_wait(&finish_count, seen);
    lock_acquire(&class_lock);
  }
  class_put_in_use_locked(cls);
  class_set_info(cls, CLASS_INITIALIZING);
  metaclass_of(cls)->initializing_thread = current_thread();
  if (!class_has(cls, CLASS_PER_OBJECT))
    *method = method_getImplementation(
        class_find_method_locked(metaclass_of(cls), SELECTOR(initialize)).method);
  return true;
}

void class_initialize_slow(Class cls) {
  class_require_linked(cls);
  cls = class_of_pair(cls);
  Class superclass = class_getSuperclass(cls);
  if (superclass)
    class_initialize_once(superclass);
  IMP method = NULL;
  if (claim(cls, &method))
    run_initialize(cls, method);
}

void objc_send_initialize(id receiver) {
  if (receiver && class_of(receiver))
    class_initialize_once(class_of(receiver));
}

void class_resume_initialization_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (class_has(cls, CLASS_AWAITING_SUPERCLASS))
    finish_locked(cls);
}

static void abandon_other_threads(void) {
  SCOPED_LOCK(&class_lock);
  FOR_EACH_USED_CLASS_BELOW(cls, Nil) {
    if (class_has(cls, CLASS_INITIALIZING) && !class_has(cls, CLASS_INITIALIZED) &&
        metaclass_of(cls)->initializing_thread != current_thread())
      metaclass_of(cls)->initializing_thread = NULL;
  }
}

void initialization_init(void) { on_fork_in_child(abandon_other_threads); }
