// Formats, as <objc/NSString.h> describes them. Plain C, so that it can be fuzzed alone.
//
// Invariant: whatever the format, arguments are read once, in order, and only as it names them.
#pragma once

#include <stdint.h>
#include <stdio.h>

enum argument_type {
  ARGUMENT_UNUSED,
  ARGUMENT_INT,
  ARGUMENT_LONG,
  ARGUMENT_DOUBLE,
  ARGUMENT_LONG_DOUBLE,
  ARGUMENT_POINTER,
};

struct argument {
  enum argument_type type;
  union {
    long long integer;
    long double real;
    const void *pointer;
  };
};

struct argument_source {
  /// Sets the value of the next argument, whose type is set.
  void (*read)(struct argument *argument, void *context);
  /// An object's description in UTF-8, or null.
  const char *(*describe)(const void *object);
  void *context;
};

void format_write(FILE *out, const char *format, const struct argument_source *source);
