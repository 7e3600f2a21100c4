#include "command_line.h"

#include <string.h>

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
  enum { NEXT_IS_ARGUMENT, NEXT_IS_LANGUAGE, NEXT_IS_VALUE, NEXT_IS_INPUT } next;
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

static void read_argument(struct reader *reader, const char *argument) {
  bool looks_like_option = argument[0] == '-' && argument[1];
  if (reader->next == NEXT_IS_INPUT) {
    argument = looks_like_option ? format("./%s", argument) : argument;
    read_input(reader, argument);
  } else if (reader->next != NEXT_IS_ARGUMENT) {
    if (reader->next == NEXT_IS_LANGUAGE)
      read_language(reader, argument);
    reader->next = NEXT_IS_ARGUMENT;
  } else if (strcmp(argument, "--no-plugin") == 0) {
    reader->result.omits_plugin = true;
    return;
  } else if (strcmp(argument, "--") == 0) {
    reader->next = NEXT_IS_INPUT;
    return;
  } else if (looks_like_option) {
    read_option(reader, argument);
  } else if (argument[0]) {
    read_input(reader, argument);
  }
  arguments_append(&reader->result.for_clang, argument);
}

struct command_line command_line_read(const struct arguments *arguments) {
  struct reader reader = {0};
  for (size_t i = 0; i < arguments->count; i++)
    read_argument(&reader, arguments->items[i]);
  // Clang reports the missing value, unless an argument of ours is there to be taken for it.
  if (reader.next == NEXT_IS_VALUE || reader.next == NEXT_IS_LANGUAGE)
    reader.result.makes_no_image = true;
  return reader.result;
}
