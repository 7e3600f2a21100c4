#include "arguments.h"

#include <ctype.h>
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_RESPONSE_DEPTH = 64 };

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

// Cuts the next word out of *text, in place, undoing quotes and backslashes. Null at the end.
static char *take_word(char **text) {
  char *in = *text;
  while (isspace((unsigned char)*in))
    in++;
  if (!*in)
    return NULL;
  char *word = in, *out = in, quote = 0;
  for (; *in && (quote || !isspace((unsigned char)*in)); in++) {
    if (*in == '\\' && in[1])
      *out++ = *++in;
    else if (*in == quote)
      quote = 0;
    else if (!quote && (*in == '"' || *in == '\''))
      quote = *in;
    else
      *out++ = *in;
  }
  *text = *in ? in + 1 : in;
  *out = 0;
  return word;
}

static char *read_text(FILE *file, const char *path) {
  static char empty[1];
  char *text = NULL;
  size_t capacity = 0;
  ssize_t length = getdelim(&text, &capacity, 0, file);
  if (ferror(file))
    err(EXIT_FAILURE, "cannot read the response file %s", path);
  if (length < 0)
    return empty;
  if (text[length - 1] == 0)
    errx(EXIT_FAILURE, "the response file %s holds a null byte: save it as UTF-8", path);
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  size_t mark_length = strlen(byte_order_mark);
  return strncmp(text, byte_order_mark, mark_length) == 0 ? text + mark_length : text;
}

static bool append_expanded(struct arguments *list, const char *argument, int depth) {
  const char *path = argument + 1;
  FILE *file = argument[0] == '@' ? fopen(path, "r") : NULL;
  if (!file) {
    arguments_append(list, argument);
    return false;
  }
  if (depth == MAX_RESPONSE_DEPTH)
    errx(EXIT_FAILURE, "the response file %s includes itself, or lies %d deep", path, depth);
  char *text = read_text(file, path);
  fclose(file);
  for (char *word = take_word(&text); word; word = take_word(&text))
    append_expanded(list, word, depth + 1);
  return true;
}

bool arguments_append_expanded(struct arguments *list, int count, char **arguments) {
  bool read_file = false;
  for (int i = 0; i < count; i++)
    read_file |= append_expanded(list, arguments[i], 0);
  return read_file;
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
