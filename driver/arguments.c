#include "arguments.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

const char *format(const char *pattern, ...) {
  va_list values;
  va_start(values, pattern);
  char *result;
  if (vasprintf(&result, pattern, values) < 0)
    err(EXIT_FAILURE, "cannot build the command line");
  va_end(values);
  return result;
}

void arguments_append(struct arguments *list, const char *argument) {
  if (list->count + 2 > list->capacity) {
    list->capacity = (2 * list->count) + 64;
    list->items = reallocarray(list->items, list->capacity, sizeof *list->items);
    if (!list->items)
      err(EXIT_FAILURE, "cannot build the command line");
  }
  list->items[list->count++] = argument;
  list->items[list->count] = NULL;
}

void arguments_append_all(struct arguments *list, const char *const *arguments) {
  for (; arguments && *arguments; arguments++)
    arguments_append(list, *arguments);
}

const char *arguments_as_response_file(const struct arguments *list) {
  int descriptor = memfd_create("arguments", 0);
  FILE *file = fdopen(descriptor, "w");
  if (!file)
    err(EXIT_FAILURE, "cannot make a response file");
  for (size_t i = 0; i < list->count; i++) {
    fputc('"', file);
    for (const char *character = list->items[i]; *character; character++) {
      if (*character == '"' || *character == '\\')
        fputc('\\', file);
      fputc(*character, file);
    }
    fputs("\"\n", file);
  }
  if (fflush(file) != 0)
    err(EXIT_FAILURE, "cannot write a response file");
  return format("@/proc/self/fd/%d", descriptor);
}
