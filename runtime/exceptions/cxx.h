// Exceptions and the C++ library: libstdc++ or libc++abi, linked in, loaded later or absent.
//
// Invariant: the first library found is the one that is used from then on.
// Locking: none. Threads that find the library together find the same one.
#pragma once

#include "exceptions/exception.h"

// "GNUCC++" and "CLNGC++". The last byte is 1 when the exception only refers to a primary one.
#define GNU_CXX_CLASS UINT64_C(0x474e5543432b2b00)
#define LLVM_CXX_CLASS UINT64_C(0x434c4e47432b2b00)

typedef void (*cxx_terminate_handler)(void);

struct cxx_library {
  uint64_t exception_class;
  struct cxx_thread {
    char *innermost_caught;
    unsigned uncaught_count;
  } *(*thread)(void);
  void *(*begin_catch)(void *exception);
  void (*end_catch)(void);
  void (*rethrow)(void);
  cxx_terminate_handler (*set_terminate)(cxx_terminate_handler handler);
  PERSONALITY((*personality));
};

/// The type of every thrown object.
// NOLINTNEXTLINE(bugprone-reserved-identifier): a name that Clang emits
extern EXPORTED const struct cxx_type __objc_id_type_info;

/// Null if the process has none.
const struct cxx_library *cxx_library(void);

/// The same with no search.
const struct cxx_library *cxx_library_if_found(void);

/// cxx_library, but it also looks for a copy that is linked into this function's image.
const struct cxx_library *cxx_library_for(const void *function);

/// The header before the thrown value, or null if the exception does not have the C++ layout.
static inline struct cxx_header *cxx_primary_header(struct _Unwind_Exception *exception) {
  struct cxx_header *header = cxx_header_of(exception);
  switch (exception->exception_class) {
  case GNU_CXX_CLASS:
  case LLVM_CXX_CLASS:
    return header;
  case GNU_CXX_CLASS + 1:
    return (struct cxx_header *)header->gnu_primary_value - 1;
  case LLVM_CXX_CLASS + 1:
    return (struct cxx_header *)header->llvm_primary_value - 1;
  default:
    return NULL;
  }
}

/// Whether the C++ library of this process takes the exception for one of its own.
bool cxx_owns(const struct _Unwind_Exception *exception);

/// Makes a record that is about to be thrown look as if the C++ library, if any, had thrown it.
void cxx_adopt(struct thrown *thrown);

/// Returns whether that was the last reference.
bool cxx_drop_reference(struct thrown *thrown);

/// Corrects std::uncaught_exceptions().
void cxx_count_uncaught(int change);

/// The exception of this thread's innermost C++ handler, or null.
struct _Unwind_Exception *cxx_innermost_caught(void);

/// If `token` is what an Objective-C++ `@catch (...)` got in place of an object, rethrows.
void cxx_rethrow_if_caught(id token);

/// Objective-C++ resumes an exception after @finally without telling the library, which would then
/// free it in flight. If that is what is happening, this puts it right, and may throw instead.
void cxx_repair_finally(struct _Unwind_Exception *exception);

/// The class name in a handler's type, or null for a C++ type.
const char *cxx_type_class_name(const struct cxx_type *type);

/// Has Objective-C types pass for instances of the library's own std::type_info.
void cxx_type_adopt_metatype(const struct cxx_type *type_of_types);
