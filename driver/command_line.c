#include "command_line.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Clang reports a response file that includes itself; reading only has to stop.
enum { MAX_RESPONSE_DEPTH = 32 };

// Each list has a space on both sides of every word.
static const char NO_IMAGE_OPTIONS[] = " -c -S -E -M -MM -r -fsyntax-only -emit-ast --analyze"
                                       " --precompile --compile --assemble --preprocess ";
static const char OPTIONS_WITH_VALUE[] =
    " -o -x -B -D -F -I -L -U -T -e -u -z -MF -MJ -MQ -MT -Xassembler -Xclang -Xlinker"
    " -Xpreprocessor -arch -idirafter -imacros -include -include-pch -iprefix -iquote -isysroot"
    " -isystem -ivfsoverlay -iwithprefix -mllvm -resource-dir -rpath -target --config --param"
    " --serialize-diagnostics --sysroot ";
static const char HEADER_SUFFIXES[] = " .h .hh .hpp .hxx .H ";

struct reader {
  struct command_line result;
  enum { NEXT_IS_ARGUMENT, NEXT_IS_LANGUAGE, NEXT_IS_VALUE } next;
  enum { LANGUAGE_BY_SUFFIX, LANGUAGE_HEADER, LANGUAGE_SOURCE } language;
};

static bool is_among(const char *word, const char *list) {
  size_t length = word ? strlen(word) : 0;
  if (length == 0)
    return false;
  for (const char *match = strstr(list + 1, word); match; match = strstr(match + 1, word))
    if (match[-1] == ' ' && match[length] == ' ')
      return true;
  return false;
}

static void read_language(struct reader *reader, const char *name) {
  if (strcmp(name, "none") == 0)
    reader->language = LANGUAGE_BY_SUFFIX;
  else
    reader->language = strstr(name, "-header") ? LANGUAGE_HEADER : LANGUAGE_SOURCE;
}

static void read_input(struct reader *reader, const char *file) {
  bool is_header = reader->language == LANGUAGE_BY_SUFFIX
                       ? is_among(strrchr(file, '.'), HEADER_SUFFIXES)
                       : reader->language == LANGUAGE_HEADER;
  reader->result.has_linkable_input |= !is_header;
}

static void read_option(struct reader *reader, const char *option) {
  if (strcmp(option, "-x") == 0)
    reader->next = NEXT_IS_LANGUAGE;
  else if (option[1] == 'x')
    read_language(reader, option + 2);
  else if (option[1] == 'l')
    reader->result.has_linkable_input = true;
  else if (is_among(option, OPTIONS_WITH_VALUE))
    reader->next = NEXT_IS_VALUE;
  else if (is_among(option, NO_IMAGE_OPTIONS))
    reader->result.makes_no_image = true;
  else if (is_among(option, " -static --static -static-pie "))
    reader->result.is_static = true;
  else if (is_among(option, " -nostdlib -nodefaultlibs "))
    reader->result.omits_default_libraries = true;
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

static void read_argument(struct reader *reader, const char *argument, int depth);

// False if there is no such file: Clang then takes the argument as it stands.
static bool read_response_file(struct reader *reader, const char *path, int depth) {
  FILE *file = depth < MAX_RESPONSE_DEPTH ? fopen(path, "r") : NULL;
  if (!file)
    return false;
  char *contents = NULL;
  size_t capacity = 0;
  if (getdelim(&contents, &capacity, 0, file) > 0) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    size_t mark = strlen(BYTE_ORDER_MARK);
    char *rest = contents + (strncmp(contents, BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
    for (char *word; (word = take_word(&rest));)
      read_argument(reader, word, depth + 1);
  }
  free(contents);
  fclose(file);
  return true;
}

static void read_argument(struct reader *reader, const char *argument, int depth) {
  if (argument[0] == '@' && read_response_file(reader, argument + 1, depth))
    return;
  if (reader->next != NEXT_IS_ARGUMENT) {
    if (reader->next == NEXT_IS_LANGUAGE)
      read_language(reader, argument);
    reader->next = NEXT_IS_ARGUMENT;
  } else if (argument[0] == '-' && argument[1]) {
    read_option(reader, argument);
  } else if (argument[0]) {
    read_input(reader, argument);
  }
}

struct command_line command_line_read(char *const *arguments) {
  struct reader reader = {0};
  for (; *arguments; arguments++)
    read_argument(&reader, *arguments, 0);
  return reader.result;
}
