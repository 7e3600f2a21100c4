#include "language/exception_cxx.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

// The std::type_info subclass that Clang uses for Objective-C types in Objective-C++.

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

// Finding the library.

#define CXX_SYMBOLS(X)                                                                             \
  X(thread, "__cxa_get_globals")                                                                   \
  X(begin_catch, "__cxa_begin_catch")                                                              \
  X(end_catch, "__cxa_end_catch")                                                                  \
  X(rethrow, "__cxa_rethrow")                                                                      \
  X(set_terminate, "_ZSt13set_terminatePFvvE")                                                     \
  X(personality, "__gxx_personality_v0")                                                           \
  X(type_of_types, "_ZTISt9type_info")                                                             \
  X(only_in_llvm, "__cxa_increment_exception_refcount")

#define DECLARE_WEAKLY(name, symbol)                                                               \
  extern EXPORTED __attribute__((weak)) char linked_##name[] __asm__(symbol);
CXX_SYMBOLS(DECLARE_WEAKLY)

static const struct cxx_library *found_library;
static cxx_terminate_handler next_terminate_handler;

// Reached by a `throw;` that nothing catches, and by an object that meets `noexcept`.
static void report_and_terminate(void) {
  struct _Unwind_Exception *exception = cxx_innermost_caught();
  const struct thrown *thrown = exception ? thrown_of(exception) : NULL;
  if (thrown)
    exception_report_uncaught(thrown->object);
  cxx_terminate_handler next = load_acquire(&next_terminate_handler);
  if (next)
    next();
  abort();
}

// A null handle stands for what the linker found.
static void use_library(void *handle) {
#define RESOLVE(name, symbol) void *const name = handle ? dlsym(handle, symbol) : linked_##name;
  CXX_SYMBOLS(RESOLVE)
  if (!thread || !begin_catch || !end_catch || !rethrow || !set_terminate || !personality)
    return;
  struct cxx_library *library = allocate_zeroed(1, sizeof *library);
  *library = (struct cxx_library){.exception_class = only_in_llvm ? LLVM_CXX_CLASS : GNU_CXX_CLASS,
                                  .thread = thread,
                                  .begin_catch = begin_catch,
                                  .end_catch = end_catch,
                                  .rethrow = rethrow,
                                  .set_terminate = set_terminate,
                                  .personality = personality};
  if (only_in_llvm) // It applies dynamic_cast to types; libstdc++ only compares their names.
    store_relaxed(&objc_type_vtable.own_type, type_of_types);
  const struct cxx_library *none = NULL;
  if (__atomic_compare_exchange_n(&found_library, &none, library, false, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE))
    store_release(&next_terminate_handler, library->set_terminate(report_and_terminate));
  else
    free(library);
}

// The image stays open, and so loaded.
static void use_library_in(const char *image) {
  // Naming dlopen would draw a warning from every static link, which has no use for it.
  void *(*open_image)(const char *, int) = dlsym(RTLD_DEFAULT, "dlopen");
  void *handle = open_image ? open_image(image, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (handle)
    use_library(handle);
}

struct image_search {
  unsigned long long images_added; ///< The loader's count. If it is unchanged, so is the answer.
  bool has_started;
  const char *library_name;
};

static int look_at_image(struct dl_phdr_info *image, size_t size, void *context) {
  (void)size;
  static const char *const NAMES[] = {"libstdc++.so.6", "libc++abi.so.1"};
  struct image_search *search = context;
  if (!search->has_started && search->images_added == image->dlpi_adds)
    return 1;
  search->has_started = true;
  search->images_added = image->dlpi_adds;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (strstr(image->dlpi_name, NAMES[i]))
      search->library_name = NAMES[i];
  return search->library_name != NULL;
}

static void look_for_loaded_library(void) {
  static unsigned long long searched_at;
  struct image_search search = {.images_added = load_acquire(&searched_at)};
  dl_iterate_phdr(look_at_image, &search);
  if (search.library_name)
    use_library_in(search.library_name);
  if (search.has_started)
    store_release(&searched_at, search.images_added);
}

const struct cxx_library *cxx_library(void) {
  if (!load_acquire(&found_library))
    use_library(NULL);
  if (!load_acquire(&found_library))
    look_for_loaded_library();
  return load_acquire(&found_library);
}

const struct cxx_library *cxx_library_for(const void *function) {
  Dl_info image;
  if (!cxx_library() && dladdr(function, &image))
    use_library_in(image.dli_fname);
  return load_acquire(&found_library);
}

// The library's view of exceptions.

bool cxx_owns(const struct _Unwind_Exception *exception) {
  const struct cxx_library *cxx = cxx_library();
  return cxx && (exception->exception_class & ~UINT64_C(1)) == cxx->exception_class;
}

void cxx_count_uncaught(int change) {
  if (change != 0)
    cxx_library()->thread()->uncaught_count += change;
}

void cxx_adopt(struct thrown *thrown) {
  const struct cxx_library *cxx = cxx_library();
  if (!cxx)
    return;
  thrown->is_known_to_cxx = true;
  thrown->header.unwind.exception_class = cxx->exception_class;
  cxx_count_uncaught(1);
  // libc++abi gives no word when a std::exception_ptr takes the record over.
  if (cxx->exception_class == LLVM_CXX_CLASS)
    thrown_retain_object(thrown);
}

bool cxx_drop_reference(struct thrown *thrown) {
  struct cxx_header *header = &thrown->header;
  if (header->unwind.exception_class == LLVM_CXX_CLASS)
    return __atomic_sub_fetch(&header->llvm_references, 1, __ATOMIC_ACQ_REL) == 0;
  if (load_relaxed(&header->gnu_references) > 1)
    thrown_retain_object(thrown);
  return __atomic_sub_fetch(&header->gnu_references, 1, __ATOMIC_ACQ_REL) == 0;
}

struct _Unwind_Exception *cxx_innermost_caught(void) {
  // No search: entering an Objective-C++ handler has found the library already.
  const struct cxx_library *cxx = load_acquire(&found_library);
  char *caught = cxx ? cxx->thread()->innermost_caught : NULL;
  if (!caught)
    return NULL;
  size_t start = cxx->exception_class == LLVM_CXX_CLASS ? 0 : offsetof(struct cxx_header, type);
  return &((struct cxx_header *)(caught - start))->unwind;
}

void cxx_rethrow_if_caught(id token) {
  struct _Unwind_Exception *caught = cxx_innermost_caught();
  if (likely(!caught))
    return;
  // A catch-all is given the value's address. For a foreign exception libstdc++ gives it null.
  const void *given = cxx_owns(caught) ? (void *)(cxx_primary_header(caught) + 1)
                      : cxx_library()->exception_class == LLVM_CXX_CLASS ? caught + 1
                                                                         : NULL;
  if (token != given)
    return;
  if (cxx_owns(caught))
    cxx_library()->rethrow();
  // Not through the library: libc++abi would turn a thread's exit into an ordinary throw.
  cxx_library()->thread()->innermost_caught = NULL;
  exception_resume(caught);
}

void cxx_repair_finally(struct _Unwind_Exception *exception) {
  if (exception != cxx_innermost_caught())
    return;
  if (!cxx_owns(exception))
    cxx_library()->thread()->innermost_caught = NULL;
  else if (cxx_header_of(exception)->handler_count > 0)
    // Starting over, not just mending the counts: Clang's code has no way to go if nothing catches.
    cxx_library()->rethrow();
}
