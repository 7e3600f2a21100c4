#include "load/startup.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/options.h"
#include "base/thread_exit.h"
#include "dispatch/lookup.h"
#include "language/block.h"
#include "model/protocol.h"
#include "object/count.h"
#include "object/monitor.h"
#include "object/pool.h"
#include "object/storage.h"

// Programs may subclass these two or add categories to them, so they have Clang's symbols.
EXPORTED struct objc_class object_class __asm__("._OBJC_CLASS_Object");
struct objc_class protocol_class;
EXPORTED Class object_class_reference __asm__("._OBJC_REF_CLASS_Object") = &object_class;
EXPORTED Class protocol_class_reference __asm__("._OBJC_REF_CLASS_Protocol") = &protocol_class;

static void define_protocol_classes(void) {
  static struct objc_class metaclasses[2];
  class_define_builtin(&object_class, &metaclasses[0], Nil, "Object", 0);
  class_define_builtin(&protocol_class, &metaclasses[1], &object_class, "Protocol",
                       CLASS_RUNTIME_COUNTED | CLASS_STATIC_INSTANCES);
  protocol_class.instance_size = sizeof(struct objc_protocol);
  class_add_counting_methods(&protocol_class);
  class_addMethod(&protocol_class, SELECTOR(class), (IMP)object_getClass, "#16@0:8");
  class_addMethod(&metaclasses[1], SELECTOR(class), (IMP)_objc_rootInit, "#16@0:8");
}

// Constructors run one at a time, so the flag needs no lock.
__attribute__((constructor(101))) void runtime_start(void) {
  static bool has_started;
  if (has_started)
    return;
  has_started = true;
  KEEP_ERRNO;
  fork_init();
  options_read();
  thread_exit_init();
  heap_init(storage_is_watched());
  selectors_init();
  classes_init();
  dispatch_init();
  side_table_init();
  monitors_init();
  pools_init();
  define_protocol_classes();
  block_classes_init();
}
