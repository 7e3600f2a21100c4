// The OBJC_* environment variables. They are read once, and not at all in set-uid programs.
//
// Invariant: no fast path tests an option. An option closes the fast paths that would hide what it
//   reports, and the slow paths test it.
#pragma once

#include "base/compiler.h"

// X(field, variable, help)
#define RUNTIME_OPTIONS(X)                                                                         \
  X(help, OBJC_HELP, "list these options")                                                         \
  X(trace_alloc, OBJC_TRACE_ALLOC, "print the call tree of each allocation")                       \
  X(trace_send, OBJC_TRACE_SEND, "print how each send finds its method")                           \
  X(print_custom_awz, OBJC_PRINT_CUSTOM_AWZ, "say why a class has no fast +alloc")                 \
  X(print_custom_rr, OBJC_PRINT_CUSTOM_RR, "say why a class has no fast retain and release")       \
  X(print_load, OBJC_PRINT_LOAD_METHODS, "log each +load")                                         \
  X(print_initialize, OBJC_PRINT_INITIALIZE_METHODS, "log each +initialize")                       \
  X(debug_missing_pools, OBJC_DEBUG_MISSING_POOLS, "warn of an autorelease with no pool")          \
  X(zombies, OBJC_DEBUG_ZOMBIES, "keep freed objects, and abort on a send to one")                 \
  X(print_live_objects, OBJC_PRINT_LIVE_OBJECTS,                                                   \
    "at exit, count allocated and live objects by class")

/// Each field is null when its option is off, empty for YES, and otherwise a class name.
struct options {
#define DECLARE_OPTION(field, variable, help) const char *field;
  RUNTIME_OPTIONS(DECLARE_OPTION)
#undef DECLARE_OPTION
};

extern HIDDEN struct options options;

void options_read(void);

bool option_names(const char *option, const char *class_name);

/// Whether the option is on for the class. `class_name` is evaluated only if the option is set.
#define OPTION_COVERS(field, class_name)                                                           \
  (unlikely(options.field != NULL) && option_names(options.field, class_name))
