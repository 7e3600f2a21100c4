#include "command_line.h"

#include <string.h>

// Each list has a space on both sides of every word.
static const char NO_IMAGE_OPTIONS[] =
    " -c -S -E -M -MM -emit-ast -emit-cir -extract-api -fsyntax-only -module-file-info"
    " -rewrite-legacy-objc -rewrite-objc -verify-pch --analyze --assemble --compile --dependencies"
    " --precompile --preprocess --user-dependencies ";
// Besides those that start with -X. Darwin's are left out: Clang does not use them here.
static const char OPTIONS_WITH_VALUE[] =
    " -o -A -B -D -F -G -I -L -T -U -V -b -e -l -u -z -MF -MJ -MQ -MT -arch -ccc-gcc-name"
    " -ccc-install-dir -cxx-isystem -dependency-dot -dependency-file -dumpdir"
    " -fdebug-compilation-dir -fmodule-implementation-of -fmodules-user-build-path -fnew-alignment"
    " -ftrapv-handler -gen-cdb-fragment-path -iapinotes-modules -idirafter -iframework"
    " -iframeworkwithsysroot -imacros -imultilib -include -include-pch -iprefix -iquote -isysroot"
    " -isystem -isystem-after -ivfsoverlay -iwithprefix -iwithprefixbefore -iwithsysroot -meabi"
    " -mllvm -module-dependency-dir -mthread-model -object-file-name -resource-dir -rpath"
    " -serialize-diagnostics -specs -stdlib++-isystem -target -undefined -vfsoverlay"
    " -working-directory --analyzer-output --assert --config --define-macro --dyld-prefix"
    " --for-linker --force-link --imacros --include --include-directory --include-directory-after"
    " --include-prefix --include-with-prefix --include-with-prefix-after"
    " --include-with-prefix-before --library-directory --no-system-header-prefix --output --param"
    " --prefix --print-file-name --print-prog-name --rtlib --serialize-diagnostics --specs --std"
    " --stdlib --sysroot --system-header-prefix --undefine-macro --vfsoverlay ";
static const char HEADER_SUFFIXES[] = " .h .hh .hpp .hxx .H ";

struct reader {
  struct command_line result;
  bool has_linkable_input, stops_early;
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
  reader->has_linkable_input |= !is_header;
  reader->result.names_static_runtime |= strcmp(basename(file), "libobjc.a") == 0;
  reader->result.names_static_root |= strcmp(basename(file), "libobjcfast-root.a") == 0;
}

// Returns what follows the prefix, or null.
static const char *after(const char *prefix, const char *word) {
  return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

static bool takes_value(const char *option) {
  if (after("-X", option))
    return option[2] && !after("-Xclang=", option) && !after("-Xclangas=", option);
  return is_among(option, OPTIONS_WITH_VALUE);
}

static void read_option(struct reader *reader, const char *option) {
  const char *language = after("-x", option) ?: after("--language=", option);
  reader->has_linkable_input |= after("-l", option) || after("-Wl,", option) ||
                                after("--for-linker", option) || after("-Xlinker", option);
  if (is_among(option, " -x --language "))
    reader->next = NEXT_IS_LANGUAGE;
  else if (language)
    read_language(reader, language);
  else if (takes_value(option))
    reader->next = NEXT_IS_VALUE;
  else if (is_among(option, NO_IMAGE_OPTIONS))
    reader->stops_early = true;
  else if (strcmp(option, "-r") == 0)
    reader->result.is_relocatable = true;
  else if (after("-save-temps", option) || after("--save-temps", option))
    reader->result.saves_temporaries = true;
  else if (is_among(option, " -static --static -static-pie "))
    reader->result.is_static = true;
  else if (is_among(option, " -nostdlib -nodefaultlibs --no-standard-libraries "))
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
    reader.stops_early = true;
  reader.result.links = reader.has_linkable_input && !reader.stops_early;
  return reader.result;
}
