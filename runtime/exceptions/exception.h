// Exceptions: the record that carries a thrown object, and what the files that handle it share.
//
// Invariant: the record is laid out as a C++ exception, so C++ handlers, std::exception_ptr and
//   Objective-C++ take it as one of their own. Nothing here needs a C++ library to be loaded.
// Invariant: a record holds a reference to its object, if the object can be counted. It dies with
//   the last handler or std::exception_ptr that has it.
// Locking: none. A record belongs to the thread that it is unwinding.
#pragma once

#include "base/compiler.h"

#include <objc/runtime.h>
#include <unwind.h>

/// A std::type_info. For an Objective-C type, `name` is the class's name or ANY_OBJECT.
struct cxx_type {
  const void *vtable;
  const char *name;
};

#define ANY_OBJECT "@id"

/// What both C++ libraries put before a thrown value. They differ in the first two words alone.
struct cxx_header {
  int gnu_references;
  union {
    size_t llvm_references;
    void *llvm_primary_value;
  };
  union {
    const struct cxx_type *type;
    void *gnu_primary_value;
  };
  void (*destroy)(void *value);
  void (*on_unexpected)(void);
  void (*on_terminate)(void);
  void *next_caught;
  int handler_count; ///< Negative while it is being rethrown.
  int handler_selector;
  const void *personality_notes[3];
  void *caught_value; ///< What __cxa_begin_catch returns.
  struct _Unwind_Exception unwind;
};

static_assert(offsetof(struct cxx_header, unwind) == 96 && sizeof(struct cxx_header) == 128,
              "the C++ libraries' layout");

struct thrown {
  struct cxx_header header;
  id object;
  bool is_retained;
  bool is_known_to_cxx; ///< The C++ library counts it, and so must see each handler begin and end.
};

static inline struct cxx_header *cxx_header_of(struct _Unwind_Exception *exception) {
  return (struct cxx_header *)((char *)exception - offsetof(struct cxx_header, unwind));
}

// record.c

struct thrown *thrown_create(id object);
/// The record of an Objective-C exception; null for another language's.
struct thrown *thrown_of(struct _Unwind_Exception *exception);

// throw.c

/// Whether a handler for the named class takes an object, whose class is `cls`.
bool exception_is_caught_by(const char *class_name, Class cls, id object);
/// The class that stands for a foreign exception, or Nil.
Class exception_box_class(const struct _Unwind_Exception *exception);
/// Wraps a foreign exception in a new record, whose object owns it.
struct _Unwind_Exception *exception_box(struct _Unwind_Exception *exception, Class box_class);
/// Throws the object in a new record, past the hooks.
[[noreturn]] void exception_raise(id object);
/// Runs the uncaught handler, then prints the object.
void exception_report_uncaught(id object);

// handlers.c

/// Marks the unwinding of a cancelled or exiting thread, which no handler may end.
void exception_note_forced(struct _Unwind_Exception *exception);
/// Sends a foreign exception on its way again.
[[noreturn]] void exception_resume(struct _Unwind_Exception *exception);
/// If `token` is what a running handler got in place of an object, resumes that exception.
void exception_rethrow_if_foreign(id token);

// personality.c

#define PERSONALITY(name)                                                                          \
  _Unwind_Reason_Code name(int version, _Unwind_Action actions, uint64_t exception_class,          \
                           struct _Unwind_Exception *exception, struct _Unwind_Context *context)

// NOLINTBEGIN(bugprone-reserved-identifier): names that Clang emits
EXPORTED PERSONALITY(__gnustep_objc_personality_v0);
EXPORTED PERSONALITY(__gnustep_objcxx_personality_v0);
// NOLINTEND(bugprone-reserved-identifier)
