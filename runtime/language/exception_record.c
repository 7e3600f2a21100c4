// Making, recognising and freeing the records of thrown objects.

#include "base/memory.h"
#include "language/exception_cxx.h"
#include "model/selector.h"

#include <objc/objc-arc.h>
#include <objc/objc-exception.h>
#include <stdlib.h>

static void destroy_value(void *value) {
  const struct thrown *thrown = (struct thrown *)((char *)value - offsetof(struct thrown, object));
  if (thrown->is_retained)
    objc_release(thrown->object);
}

// A std::exception_ptr may hold the record too. If that lets go last, it frees the record itself.
static void release_record(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
  (void)reason;
  struct thrown *thrown = (struct thrown *)cxx_header_of(exception);
  if (thrown->is_known_to_cxx && !cxx_drop_reference(&thrown->header))
    return;
  destroy_value(&thrown->object);
  free(thrown);
}

// A root class need not count references at all.
static bool can_be_retained(id object) {
  Class cls = object_getClass(object);
  return cls &&
         (!class_customizes(cls, CUSTOM_RR) || class_respondsToSelector(cls, SELECTOR(retain)));
}

struct thrown *thrown_create(id object, bool retains) {
  retains = retains && can_be_retained(object);
  if (retains)
    objc_retain(object);
  struct thrown *thrown = reallocate(NULL, 1, sizeof *thrown);
  *thrown = (struct thrown){
      .header = {.gnu_references = 1,
                 .llvm_references = 1,
                 .type = &__objc_id_type_info,
                 .destroy = destroy_value,
                 .on_unexpected = objc_terminate,
                 .on_terminate = objc_terminate,
                 .caught_value = object,
                 .unwind = {.exception_class = GNU_CXX_CLASS, .exception_cleanup = release_record}},
      .object = object,
      .is_retained = retains};
  return thrown;
}

struct thrown *thrown_of(struct _Unwind_Exception *exception) {
  struct cxx_header *primary = cxx_primary_header(exception);
  return primary && primary->type == &__objc_id_type_info ? (struct thrown *)primary : NULL;
}
