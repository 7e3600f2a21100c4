// Making, recognising and freeing the records of thrown objects.

#include "base/memory.h"
#include "language/exception_cxx.h"
#include "model/selector.h"

#include <objc/objc-arc.h>
#include <objc/objc-exception.h>
#include <stdlib.h>

void thrown_retain_object(struct thrown *thrown) {
  // A root class need not count references at all.
  if (class_respondsToSelector(object_getClass(thrown->object), SELECTOR(retain)) &&
      !__atomic_exchange_n(&thrown->is_retained, true, __ATOMIC_ACQ_REL))
    objc_retain(thrown->object);
}

// Not a release: the object may be travelling on in another record.
static void destroy_value(void *value) {
  const struct thrown *thrown = (struct thrown *)((char *)value - offsetof(struct thrown, object));
  if (thrown->is_retained)
    objc_autorelease(thrown->object);
}

// A std::exception_ptr may hold the record too. If that lets go last, it frees the record itself.
static void release_record(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
  (void)reason;
  struct thrown *thrown = (struct thrown *)cxx_header_of(exception);
  if (thrown->is_known_to_cxx && !cxx_drop_reference(thrown))
    return;
  destroy_value(&thrown->object);
  free(thrown);
}

struct thrown *thrown_create(id object) {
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
      .object = object};
  return thrown;
}

struct thrown *thrown_of(struct _Unwind_Exception *exception) {
  struct cxx_header *primary = cxx_primary_header(exception);
  return primary && primary->type == &__objc_id_type_info ? (struct thrown *)primary : NULL;
}
