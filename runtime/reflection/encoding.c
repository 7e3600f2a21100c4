#include "reflection/encoding.h"

#include <objc/encoding.h>
#include <string.h>

// Far above any real type, and low enough for sums of sizes in bits not to wrap.
#define MAX_TYPE_SIZE ((size_t)1 << 56)

#define INTEGER(type) {.size = sizeof(type), .is_integer = true}
#define QUALIFIER {.is_plain_qualifier = true}

const struct type_code type_codes[UCHAR_MAX + 1] = {
    [_C_BOOL] = INTEGER(bool),
    [_C_CHR] = INTEGER(char),
    [_C_UCHR] = INTEGER(char),
    [_C_SHT] = INTEGER(short),
    [_C_USHT] = INTEGER(short),
    [_C_INT] = INTEGER(int),
    [_C_UINT] = INTEGER(int),
    [_C_LNG] = INTEGER(long),
    [_C_ULNG] = INTEGER(long),
    [_C_LNG_LNG] = INTEGER(long long),
    [_C_ULNG_LNG] = INTEGER(long long),
    [_C_INT128] = INTEGER(__int128),
    [_C_UINT128] = INTEGER(__int128),
    [_C_FLT] = {.size = sizeof(float)},
    [_C_DBL] = {.size = sizeof(double)},
    [_C_LNG_DBL] = {.size = sizeof(long double)},
    [_C_ID] = {.size = sizeof(id)},
    [_C_CLASS] = {.size = sizeof(Class)},
    [_C_SEL] = {.size = sizeof(SEL)},
    [_C_CHARPTR] = {.size = sizeof(char *)},
    [_C_ATOM] = {.size = sizeof(char *)},
    [_C_CONST] = QUALIFIER,
    [_C_IN] = QUALIFIER,
    [_C_INOUT] = QUALIFIER,
    [_C_OUT] = QUALIFIER,
    [_C_BYCOPY] = QUALIFIER,
    [_C_BYREF] = QUALIFIER,
    [_C_ONEWAY] = QUALIFIER,
    ['|'] = QUALIFIER,
};

#define SHAPE_OF(type) ((struct type_shape){.size = sizeof(type), .alignment = alignof(type)})
static const struct type_shape empty_shape = {.alignment = 1};

static void fail(struct type_reader *reader, const char *cause) {
  if (!reader->error)
    reader->error = cause;
}

static bool accept(struct type_reader *reader, char character) {
  if (reader->error || *reader->at != character)
    return false;
  reader->at++;
  return true;
}

static size_t checked_size(struct type_reader *reader, size_t count, size_t size) {
  size_t total;
  if (!__builtin_mul_overflow(count, size, &total) && total <= MAX_TYPE_SIZE)
    return total;
  fail(reader, "its size overflows");
  return 0;
}

static size_t read_number(struct type_reader *reader) {
  if (!is_digit(*reader->at))
    fail(reader, "a number is missing");
  size_t number = 0;
  for (; !reader->error && is_digit(*reader->at); reader->at++)
    number = checked_size(reader, 1, number * 10 + (size_t)(*reader->at - '0'));
  return number;
}

static void skip_quoted_name(struct type_reader *reader) {
  if (!accept(reader, '"'))
    return;
  reader->at = strchrnul(reader->at, '"');
  if (!accept(reader, '"'))
    fail(reader, "a quoted name is not closed");
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

/// The size of an integer type, or 0 for any other.
static size_t integer_size(char code) {
  return type_codes[(unsigned char)code].is_integer ? type_codes[(unsigned char)code].size : 0;
}

struct bit_field {
  size_t position, width, alignment;
  bool has_position;
};

/// What follows `b`: a position, a type and a width, or in Apple's form a width alone.
static struct bit_field read_bit_field(struct type_reader *reader) {
  size_t number = read_number(reader), unit = integer_size(*reader->at);
  if (reader->error || !unit || !is_digit(reader->at[1]))
    return (struct bit_field){.width = number, .alignment = number > 32 ? 8 : 4};
  reader->at++;
  size_t width = read_number(reader);
  return (struct bit_field){number, width, width ? unit : 1, true};
}

static struct member place_bit_field(struct record *record, struct bit_field field) {
  size_t position = field.position, unit_bits = field.alignment * 8;
  if (!field.has_position && !record->is_union) {
    position = record->bits;
    if (field.width == 0 || position % unit_bits + field.width > unit_bits)
      position = align_up(position, unit_bits);
  }
  record->bits = larger(record->bits, position + field.width);
  return (struct member){.offset = position / 8, .alignment = field.alignment};
}

static struct member place_whole(struct record *record, struct type_shape shape) {
  size_t offset = record->is_union ? 0 : align_up((record->bits + 7) / 8, shape.alignment);
  record->bits = larger(record->bits, (offset + shape.size) * 8);
  record->has_unknown_size |= shape.has_unknown_size;
  return (struct member){.offset = offset, .alignment = shape.alignment};
}

static char closer_of(const struct record *record) {
  return record->is_union ? _C_UNION_E : _C_STRUCT_E;
}

struct record read_record_start(struct type_reader *reader) {
  struct record record = {.alignment = 1, .is_union = *reader->at++ == _C_UNION_B};
  // A C++ name can hold any character among its template arguments, as in Ch<'}'>.
  size_t open_angles = 0;
  for (const char *at = reader->at; *at; reader->at = ++at) {
    if (open_angles == 0 && (*at == '=' || *at == closer_of(&record)))
      break;
    if (*at == '\'' && at[1] && at[2] == '\'')
      at += 2;
    else if (*at == '<')
      open_angles++;
    else if (*at == '>' && open_angles > 0)
      open_angles--;
  }
  accept(reader, '=');
  return record;
}

FAST_PATH bool read_next_member(struct type_reader *reader, struct record *record,
                                struct member *member) {
  if (!*reader->at)
    fail(reader, record->is_union ? "a union is not closed" : "a structure is not closed");
  if (reader->error || *reader->at == closer_of(record))
    return false;
  bool is_named = *reader->at == '"';
  reader->closer = is_named ? closer_of(record) : '\0';
  skip_quoted_name(reader);
  const char *type = reader->at;
  if (is_named && *type == '"')
    *member = place_whole(record, empty_shape);
  else if (accept(reader, _C_BFLD))
    *member = place_bit_field(record, read_bit_field(reader));
  else
    *member = place_whole(record, read_type(reader));
  if (!is_named && reader->at == type)
    fail(reader, "a member has no type");
  member->type = type;
  record->alignment = larger(record->alignment, member->alignment);
  checked_size(reader, 1, record->bits / 8);
  return !reader->error;
}

bool read_member(struct type_reader *reader, struct record *record, struct member *member) {
  return read_next_member(reader, record, member);
}

static SLOW_PATH struct type_shape read_record(struct type_reader *reader) {
  char outer_closer = reader->closer;
  struct record record = read_record_start(reader);
  for (struct member member; read_next_member(reader, &record, &member);) {
  }
  accept(reader, closer_of(&record));
  reader->closer = outer_closer;
  return (struct type_shape){align_up((record.bits + 7) / 8, record.alignment), record.alignment,
                             record.has_unknown_size};
}

/// The last type before a closing square bracket, and that bracket.
static struct type_shape read_element(struct type_reader *reader) {
  char outer_closer = reader->closer;
  reader->closer = '\0';
  struct type_shape element = read_type(reader);
  reader->closer = outer_closer;
  if (!accept(reader, _C_ARY_E))
    fail(reader, "an array is not closed");
  return element;
}

static struct type_shape read_array(struct type_reader *reader) {
  size_t count = read_number(reader);
  struct type_shape shape = read_element(reader);
  shape.size = checked_size(reader, count, shape.size);
  return shape;
}

/// GCC's `![SIZE,ALIGNMENT ELEMENT]`.
static struct type_shape read_vector(struct type_reader *reader) {
  size_t size = accept(reader, _C_ARY_B) ? read_number(reader) : 0;
  size_t alignment = accept(reader, ',') ? read_number(reader) : 0;
  if (__builtin_popcountl(alignment) != 1)
    fail(reader, "a vector needs a size, and an alignment that is a power of two");
  read_element(reader);
  return reader->error ? empty_shape : (struct type_shape){.size = size, .alignment = alignment};
}

/// What may follow `@`: a class name, or `?` and a block's types.
static void read_object_details(struct type_reader *reader) {
  if (accept(reader, _C_UNDEF)) {
    if (!accept(reader, '<'))
      return;
    char outer_closer = reader->closer;
    reader->closer = '\0';
    for (const char *before = NULL; !reader->error && *reader->at != '>' && reader->at != before;) {
      before = reader->at;
      read_type(reader);
    }
    reader->closer = outer_closer;
    if (!accept(reader, '>'))
      fail(reader, "a block's types are not closed");
    return;
  }
  // Among named members, a name that is followed by a type belongs to the next member.
  const char *name = reader->at;
  skip_quoted_name(reader);
  if (!reader->error && reader->closer && *reader->at != '"' && *reader->at != reader->closer)
    reader->at = name;
}

/// As Clang lays out _Atomic: up to 16 bytes, size and alignment grow to a power of two.
static struct type_shape made_atomic(struct type_shape shape) {
  if (shape.size == 0 || shape.size > 16)
    return shape;
  while (shape.alignment < shape.size)
    shape.alignment *= 2;
  shape.size = shape.alignment;
  return shape;
}

static struct type_shape read_unqualified(struct type_reader *reader) {
  char code = *reader->at;
  switch (code) {
  case _C_STRUCT_B:
  case _C_UNION_B:
    return read_record(reader);
  case '0' ... '9':
  case _C_ARY_E:
  case _C_STRUCT_E:
  case _C_UNION_E:
  case '>':
  case ',':
  case '"':
  case '\0':
    return empty_shape;
  default:
    break;
  }

  reader->at++;
  switch (code) {
  case _C_ID:
    read_object_details(reader);
    return SHAPE_OF(id);
  case _C_PTR:
    read_type(reader);
    return SHAPE_OF(void *);
  case _C_VOID:
  case _C_UNDEF:
    return empty_shape;
  case ' ':
    return (struct type_shape){.alignment = 1, .has_unknown_size = true};
  case _C_ARY_B:
    return read_array(reader);
  case _C_VECTOR:
    return read_vector(reader);
  case _C_ATOMIC:
    return made_atomic(read_type(reader));
  case _C_COMPLEX: {
    struct type_shape part = read_type(reader);
    part.size = checked_size(reader, 2, part.size);
    return part;
  }
  case _C_BFLD: {
    struct bit_field field = read_bit_field(reader);
    return (struct type_shape){.size = (field.width + 7) / 8, .alignment = field.alignment};
  }
  default:
    reader->at--;
    fail(reader, "no type has this code");
    return empty_shape;
  }
}

struct type_shape read_type_slow(struct type_reader *reader) {
  if (reader->depth == ENCODING_MAX_DEPTH)
    fail(reader, "it is nested more than 512 deep");
  if (reader->error)
    return empty_shape;
  while (type_codes[(unsigned char)*reader->at].is_plain_qualifier)
    reader->at++;
  if (scalar_size(reader->at))
    return read_type(reader);
  reader->depth++;
  struct type_shape shape = read_unqualified(reader);
  reader->depth--;
  return shape;
}

void complain_of_fault(const struct type_reader *reader, const char *encoding,
                       void (*complain)(const char *format, ...)) {
  enum { SHOWN = 80 };
  complain("bad type encoding \"%.*s%s\" at character %td: %s", SHOWN, encoding,
           strnlen(encoding, SHOWN + 1) > SHOWN ? "..." : "", reader->at - encoding, reader->error);
}
