// Reads a function's LSDA (language-specific data area): the table that says what the function does
// when one of its calls throws.
#pragma once

#include "exceptions/exception.h"

/// One function on the stack.
struct call_site {
  const uint8_t *table;
  uintptr_t function;
  uintptr_t address; ///< Inside the call instruction.
  bool is_cxx;       ///< Handlers name their types by std::type_info, not by C string.
};

/// What handlers are matched against.
struct payload {
  bool is_object; ///< If not, only a catch-all takes it.
  Class cls;
  id object; ///< Nil for a box that has not been made yet.
};

struct landing {
  enum {
    LANDING_NONE,
    LANDING_CLEANUP,
    LANDING_CATCH_ALL,
    LANDING_CATCH_OBJECT,
    LANDING_FORBIDDEN, ///< The call is not listed, or has an exception specification.
  } kind;
  uintptr_t pad;
  intptr_t selector; ///< Tells the pad which handler to run; 0 for none.
};

static inline bool landing_catches(struct landing landing) {
  return landing.kind == LANDING_CATCH_ALL || landing.kind == LANDING_CATCH_OBJECT;
}

static inline struct payload payload_of_object(id object) {
  return (struct payload){true, object_getClass(object), object};
}

struct landing exception_find_landing(const struct call_site *call, const struct payload *payload);
