#include "root/format.h"

#include "root/text.h"
#include "root/unicode.h"

#include <ctype.h>
#include <string.h>
#include <wchar.h>

enum { LARGEST_NUMBER = 1000000, ABSENT = -1 };

static const char FLAGS[] = "-+ #0'";
enum { FLAG_LEFT = 1 };

/// A width or a precision.
struct amount {
  int value;
  int argument; ///< The index of the argument that holds the value, or ABSENT.
};

struct conversion {
  unsigned flags; ///< One bit for each of FLAGS.
  struct amount width, precision;
  enum { SIZE_PLAIN, SIZE_CHAR, SIZE_SHORT, SIZE_LONG, SIZE_WIDEST } size;
  char letter;
  enum argument_type type;
  int argument;
};

struct parser {
  const char *at;
  int next_argument;
  bool has_numbered, has_unnumbered;
};

// Parsing.

// Stops counting above the limit.
static int parse_number(const char **at) {
  int number = 0;
  for (; isdigit((unsigned char)**at); ++*at)
    if (number <= LARGEST_NUMBER)
      number = number * 10 + (**at - '0');
  return number;
}

// The index that `2$` gives, or ABSENT.
static int parse_position(struct parser *parser) {
  const char *at = parser->at;
  int position = parse_number(&at);
  if (position == 0 || *at != '$')
    return ABSENT;
  parser->at = at + 1;
  return position - 1;
}

static int claim_argument(struct parser *parser, int position) {
  *(position == ABSENT ? &parser->has_unnumbered : &parser->has_numbered) = true;
  return position == ABSENT ? parser->next_argument++ : position;
}

static bool skip(struct parser *parser, char expected) {
  bool found = *parser->at == expected;
  parser->at += found;
  return found;
}

static struct amount parse_amount(struct parser *parser) {
  if (skip(parser, '*'))
    return (struct amount){0, claim_argument(parser, parse_position(parser))};
  return (struct amount){parse_number(&parser->at), ABSENT};
}

static int parse_size(struct parser *parser) {
  if (skip(parser, 'h'))
    return skip(parser, 'h') ? SIZE_CHAR : SIZE_SHORT;
  if (skip(parser, 'l'))
    return skip(parser, 'l') ? SIZE_WIDEST : SIZE_LONG;
  if (skip(parser, 'L') || skip(parser, 'q'))
    return SIZE_WIDEST;
  return skip(parser, 'j') || skip(parser, 'z') || skip(parser, 't') ? SIZE_LONG : SIZE_PLAIN;
}

static bool is_one_of(char letter, const char *letters) {
  return letter && strchr(letters, letter);
}

static enum argument_type type_for(const struct conversion *conversion) {
  if (is_one_of(conversion->letter, "diouxX"))
    return conversion->size >= SIZE_LONG ? ARGUMENT_LONG : ARGUMENT_INT;
  if (is_one_of(conversion->letter, "aAeEfFgG"))
    return conversion->size == SIZE_WIDEST ? ARGUMENT_LONG_DOUBLE : ARGUMENT_DOUBLE;
  if (is_one_of(conversion->letter, "cC"))
    return ARGUMENT_INT;
  return is_one_of(conversion->letter, "@sSpn") ? ARGUMENT_POINTER : ARGUMENT_UNUSED;
}

// Moves to the next conversion and past it, copying the text before it to `out`, if that is not
// null. Returns false when all the rest is text.
static bool parse_conversion(struct parser *outer, struct conversion *conversion, FILE *out) {
  for (; *outer->at && (*outer->at != '%' || outer->at[1] == '%'); outer->at++) {
    outer->at += *outer->at == '%';
    if (out)
      putc_unlocked(*outer->at, out);
  }
  struct parser parser = *outer;
  if (!skip(&parser, '%'))
    return false;
  int position = parse_position(&parser);
  *conversion = (struct conversion){.precision = {ABSENT, ABSENT}};
  for (; is_one_of(*parser.at, FLAGS); parser.at++)
    conversion->flags |= 1U << (strchr(FLAGS, *parser.at) - FLAGS);
  conversion->width = parse_amount(&parser);
  if (skip(&parser, '.'))
    conversion->precision = parse_amount(&parser);
  conversion->size = parse_size(&parser);
  conversion->letter = *parser.at++;
  conversion->type = type_for(conversion);
  if (conversion->type == ARGUMENT_UNUSED || conversion->width.value > LARGEST_NUMBER ||
      conversion->precision.value > LARGEST_NUMBER)
    return false;
  conversion->argument = claim_argument(&parser, position);
  *outer = parser;
  return true;
}

// Arguments.

struct arguments {
  struct argument *items;
  size_t count, capacity;
};

static bool expect(struct arguments *arguments, int index, enum argument_type type) {
  if (index == ABSENT)
    return true;
  if ((size_t)index >= arguments->capacity)
    return false;
  struct argument *argument = &arguments->items[index];
  if (argument->type != ARGUMENT_UNUSED && argument->type != type)
    return false;
  argument->type = type;
  if ((size_t)index >= arguments->count)
    arguments->count = (size_t)index + 1;
  return true;
}

// False unless the format gives each argument exactly one type.
static bool find_types(struct arguments *arguments, const char *format) {
  struct parser parser = {.at = format};
  for (struct conversion each; parse_conversion(&parser, &each, NULL);)
    if (!expect(arguments, each.width.argument, ARGUMENT_INT) ||
        !expect(arguments, each.precision.argument, ARGUMENT_INT) ||
        !expect(arguments, each.argument, each.type))
      return false;
  for (size_t i = 0; i < arguments->count; i++)
    if (arguments->items[i].type == ARGUMENT_UNUSED)
      return false;
  return !(parser.has_numbered && parser.has_unnumbered);
}

static int at_most_largest(long long number) {
  return number < LARGEST_NUMBER ? (int)number : LARGEST_NUMBER;
}

static void resolve_amounts(struct conversion *conversion, const struct argument *arguments) {
  if (conversion->width.argument != ABSENT) {
    long long width = arguments[conversion->width.argument].integer;
    conversion->flags |= width < 0 ? FLAG_LEFT : 0;
    conversion->width.value = at_most_largest(llabs(width));
  }
  if (conversion->precision.argument != ABSENT) {
    long long precision = arguments[conversion->precision.argument].integer;
    // A string's precision only ever shortens it, so any is harmless.
    conversion->precision.value = precision < 0 ? ABSENT
                                  : conversion->type == ARGUMENT_POINTER
                                      ? (int)precision
                                      : at_most_largest(precision);
  }
}

// Writing.

static long long narrowed(const struct conversion *conversion, long long value) {
  int unused_bits = conversion->size == SIZE_CHAR    ? 56
                    : conversion->size == SIZE_SHORT ? 48
                    : conversion->size == SIZE_PLAIN ? 32
                                                     : 0;
  unsigned long long raised = (unsigned long long)value << unused_bits;
  return is_one_of(conversion->letter, "di") ? (long long)raised >> unused_bits
                                             : (long long)(raised >> unused_bits);
}

static void write_number(FILE *out, const struct conversion *conversion,
                         const struct argument *argument) {
  char pattern[sizeof FLAGS + sizeof "%*.*lld"] = "%", *end = pattern + 1;
  for (int i = 0; FLAGS[i]; i++)
    if (conversion->flags >> i & 1)
      *end++ = FLAGS[i];
  bool is_real = argument->type == ARGUMENT_DOUBLE || argument->type == ARGUMENT_LONG_DOUBLE;
  *stpcpy(end, argument->type == ARGUMENT_DOUBLE ? "*.*"
               : is_real                         ? "*.*L"
                                                 : "*.*ll") = conversion->letter;
  int width = conversion->width.value, precision = conversion->precision.value;
  if (argument->type == ARGUMENT_DOUBLE)
    fprintf(out, pattern, width, precision, (double)argument->real);
  else if (is_real)
    fprintf(out, pattern, width, precision, argument->real);
  else
    fprintf(out, pattern, width, precision, narrowed(conversion, argument->integer));
}

static void write_padded(FILE *out, const struct conversion *conversion, const char *bytes,
                         size_t size, size_t columns) {
  int padding =
      columns < (size_t)conversion->width.value ? conversion->width.value - (int)columns : 0;
  fprintf(out, "%*s", conversion->flags & FLAG_LEFT ? 0 : padding, "");
  fwrite(bytes, 1, size, out);
  fprintf(out, "%*s", conversion->flags & FLAG_LEFT ? padding : 0, "");
}

// Width and precision count characters here, where those of %s count bytes.
static void write_characters(FILE *out, const struct conversion *conversion, const char *bytes,
                             size_t size, size_t limit) {
  const char *at = bytes;
  size_t count = 0;
  for (; at < bytes + size && count < limit; count++)
    utf8_read(&at, bytes + size);
  write_padded(out, conversion, bytes, at - bytes, count);
}

static void write_wide(FILE *out, const struct conversion *conversion,
                       const struct argument *argument, size_t limit) {
  SCOPED_TEXT(text);
  if (argument->type == ARGUMENT_INT) {
    utf8_write(text.stream, (uint32_t)argument->integer);
  } else if (conversion->letter == 'S') {
    const uint16_t *units = argument->pointer;
    size_t count = 0;
    while (count < limit && units[count])
      count++;
    utf8_write_units(text.stream, units, count);
  } else {
    for (const wchar_t *each = argument->pointer; limit > 0 && *each; limit--)
      utf8_write(text.stream, *each++);
  }
  text_finish(&text);
  write_characters(out, conversion, text.bytes, text.size, SIZE_MAX);
}

static void write_conversion(FILE *out, const struct conversion *conversion,
                             const struct argument *argument,
                             const struct argument_source *source) {
  static const char NULL_TEXT[] = "(null)";
  char letter = conversion->letter, buffer[sizeof "0x" + 16];
  size_t limit =
      conversion->precision.value == ABSENT ? SIZE_MAX : (size_t)conversion->precision.value;
  if (letter == 'n')
    return;
  if (letter == 'p') {
    size_t size = snprintf(buffer, sizeof buffer, "0x%lx", (unsigned long)argument->pointer);
    write_padded(out, conversion, buffer, size, size);
  } else if (letter == '@' || (argument->type == ARGUMENT_POINTER && !argument->pointer)) {
    const char *text = argument->pointer ? source->describe(argument->pointer) : NULL;
    write_characters(out, conversion, text ?: NULL_TEXT, strlen(text ?: NULL_TEXT), limit);
  } else if (is_one_of(letter, "CS") ||
             (is_one_of(letter, "cs") && conversion->size == SIZE_LONG)) {
    write_wide(out, conversion, argument, limit);
  } else if (letter == 's') {
    size_t size = limit == SIZE_MAX ? strlen(argument->pointer) : strnlen(argument->pointer, limit);
    write_padded(out, conversion, argument->pointer, size, size);
  } else if (letter == 'c') {
    write_padded(out, conversion, &(char){(char)argument->integer}, 1, 1);
  } else {
    write_number(out, conversion, argument);
  }
}

void format_write(FILE *out, const char *format, const struct argument_source *source) {
  // Each argument is named by a % or a * of its own.
  size_t capacity = 0;
  for (const char *at = format; (at = strpbrk(at, "%*")); at++)
    capacity++;
  FREED_ON_EXIT struct argument *items = checked(calloc(capacity + 1, sizeof *items));
  struct arguments arguments = {.items = items, .capacity = capacity};
  struct parser parser = {.at = format};
  if (find_types(&arguments, format)) {
    for (size_t i = 0; i < arguments.count; i++)
      source->read(&items[i], source->context);
    for (struct conversion each; parse_conversion(&parser, &each, out);) {
      resolve_amounts(&each, items);
      write_conversion(out, &each, &items[each.argument], source);
    }
  }
  fputs(parser.at, out);
}
