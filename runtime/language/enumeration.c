// Fast enumeration's one call into the runtime.
#include "base/report.h"

#include <dlfcn.h>
#include <objc/runtime.h>

static void (*mutation_handler)(id);

void objc_setEnumerationMutationHandler(void (*handler)(id)) {
  store_release(&mutation_handler, handler);
}

// Weak, so that a Foundation's own definition wins in a static link too.
__attribute__((weak)) void objc_enumerationMutation(id collection) {
  void (*handler)(id) = load_acquire(&mutation_handler);
  // A Foundation that knows of no setter defines this function, perhaps later in the search order.
  if (!handler)
    handler = dlsym(RTLD_NEXT, __func__);
  if (!handler)
    fatal("the %s at %p was mutated while it was being enumerated", object_getClassName(collection),
          (void *)collection);
  handler(collection);
}
