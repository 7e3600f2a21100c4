// The std::type_info subclass that Clang uses for Objective-C types in Objective-C++.
#include "exceptions/cxx.h"

static void do_nothing(void) {}
static bool answer_yes(void) { return true; }
static bool answer_no(void) { return false; }

static bool type_catches(const struct cxx_type *handler_type, const struct cxx_type *thrown_type,
                         void **value) {
  if (thrown_type != &__objc_id_type_info)
    return false;
  // libstdc++ has already followed a pointer.
  id object = cxx_library()->exception_class == LLVM_CXX_CLASS ? *(id *)*value : *value;
  if (!exception_is_caught_by(handler_type->name, object_getClass(object), object))
    return false;
  *value = object;
  return true;
}

EXPORTED struct {
  ptrdiff_t offset_to_top;
  const struct cxx_type *own_type;
  void (*destructors[2])(void);
  bool (*is_pointer)(void);
  bool (*is_function)(void);
  bool (*catches)(const struct cxx_type *, const struct cxx_type *, void **);
  bool (*upcasts)(void);
} objc_type_vtable __asm__("_ZTVN7gnustep7libobjc22__objc_class_type_infoE") = {
    .own_type = &__objc_id_type_info, // Until the library's own std::type_info is known.
    .destructors = {do_nothing, do_nothing},
    .is_pointer = answer_yes,
    .is_function = answer_no,
    .catches = type_catches,
    .upcasts = answer_no};

const struct cxx_type __objc_id_type_info = {objc_type_vtable.destructors, ANY_OBJECT};

const char *cxx_type_class_name(const struct cxx_type *type) {
  return type->vtable == objc_type_vtable.destructors ? type->name : NULL;
}

void cxx_type_adopt_metatype(const struct cxx_type *type_of_types) {
  store_relaxed(&objc_type_vtable.own_type, type_of_types);
}
