// Making, recognising and freeing the records of thrown objects.

#include "base/memory.h"
#include "dispatch/lookup.h"
#include "exceptions/cxx.h"
#include "object/count.h"

#include <objc/objc-exception.h>
#include <stdlib.h>

// A root class need not count references at all.
static bool is_counted(id object) {
  if (!is_pointer(object) || is_plainly_immortal(object))
    return false;
  return !must_be_sent(object, CUSTOM_RETAIN | CUSTOM_RELEASE) ||
         (class_implements(isa_of(object), SELECTOR(retain)) &&
          class_implements(isa_of(object), SELECTOR(release)));
}

static void destroy_value(void *value) {
  const struct thrown *thrown = (struct thrown *)((char *)value - offsetof(struct thrown, object));
  if (thrown->is_retained)
    objc_release(thrown->object);
}

static void free_record(struct thrown *const *thrown) { free(*thrown); }

// A std::exception_ptr may hold the record too. If that lets go last, it frees the record itself.
static void release_record(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
  (void)reason;
  struct thrown *thrown = (struct thrown *)cxx_header_of(exception);
  if (thrown->is_known_to_cxx && !cxx_drop_reference(thrown))
    return;
  ON_SCOPE_EXIT(free_record) struct thrown *const dying = thrown; // -dealloc may throw.
  destroy_value(&dying->object);
}

struct thrown *thrown_create(id object) {
  bool is_retained = is_counted(object);
  if (is_retained)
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
      .is_retained = is_retained};
  return thrown;
}

struct thrown *thrown_of(struct _Unwind_Exception *exception) {
  struct cxx_header *primary = cxx_primary_header(exception);
  return primary && primary->type == &__objc_id_type_info ? (struct thrown *)primary : NULL;
}
