// Finds the process's C++ library.
#include "exceptions/cxx.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/memory.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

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
    cxx_type_adopt_metatype(type_of_types);
  const struct cxx_library *none = NULL;
  if (__atomic_compare_exchange_n(&found_library, &none, library, false, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE))
    store_release(&next_terminate_handler, library->set_terminate(report_and_terminate));
  else
    free(library);
}

// The image stays open, and so loaded.
static void use_library_in(const char *image) {
  KEEP_ERRNO;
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

// dl_iterate_phdr takes a lock that a forked child would find held for ever, so fork waits for the
// searches. They do not wait for each other, since the thrower may hold that lock already.
static int searches;
enum { FORKING = -1 };

static bool try_change_searches(int from, int to) {
  return __atomic_compare_exchange_n(&searches, &from, to, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED);
}

static void stop_searches(void) {
  for (unsigned attempt = 0; !try_change_searches(0, FORKING); attempt++)
    back_off(attempt);
}

static void allow_searches(void) { store_release(&searches, 0); }

static void begin_search(void) {
  for (unsigned attempt = 0;; attempt++) {
    int running = load_relaxed(&searches);
    if (running != FORKING && try_change_searches(running, running + 1))
      return;
    back_off(attempt);
  }
}

static void end_search(void) { __atomic_fetch_sub(&searches, 1, __ATOMIC_RELEASE); }

__attribute__((constructor(102))) static void prepare_for_fork(void) {
  on_fork(stop_searches, allow_searches, allow_searches);
}

static void look_for_loaded_library(void) {
  static unsigned long long searched_at;
  struct image_search search = {.images_added = load_acquire(&searched_at)};
  begin_search();
  dl_iterate_phdr(look_at_image, &search);
  end_search();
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

const struct cxx_library *cxx_library_if_found(void) { return load_acquire(&found_library); }
