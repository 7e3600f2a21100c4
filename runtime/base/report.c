#include "base/report.h"

#include "base/keep_errno.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_LINE = 2048, INDENT_WIDTH = 2 };

static thread_local int trace_depth;

// The buffer is on the stack so that running out of memory can be reported too.
static void print_line(int indent, const char *format, va_list arguments) {
  KEEP_ERRNO;
  char line[LONGEST_LINE];
  (void)vsnprintf(line, sizeof line, format, arguments);
  (void)fprintf(stderr, "objc: %*s%s\n", indent, "", line);
}

#define PRINT_ARGUMENTS(indent, format)                                                            \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    print_line(indent, format, arguments);                                                         \
    va_end(arguments);                                                                             \
  } while (0)

void report(const char *format, ...) { PRINT_ARGUMENTS(0, format); }

void fatal(const char *format, ...) {
  PRINT_ARGUMENTS(0, format);
  (void)fflush(stderr);
  abort();
}

int trace_open(const char *format, ...) {
  PRINT_ARGUMENTS(trace_depth * INDENT_WIDTH, format);
  return ++trace_depth;
}

void trace_close(int opened) { trace_depth = opened - 1; }

bool trace_is_open(void) { return trace_depth > 0; }
