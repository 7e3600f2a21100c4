// Keeps the C++ library's view of a thread's exceptions right.
#include "exceptions/cxx.h"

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
}

bool cxx_drop_reference(struct thrown *thrown) {
  struct cxx_header *header = &thrown->header;
  if (header->unwind.exception_class == LLVM_CXX_CLASS)
    return __atomic_sub_fetch(&header->llvm_references, 1, __ATOMIC_ACQ_REL) == 0;
  return __atomic_sub_fetch(&header->gnu_references, 1, __ATOMIC_ACQ_REL) == 0;
}

struct _Unwind_Exception *cxx_innermost_caught(void) {
  // No search: entering an Objective-C++ handler has found the library already.
  const struct cxx_library *cxx = cxx_library_if_found();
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
