// The one parser of type encodings: where a type ends, and its size and alignment.
//
// It reads Clang's plain and extended forms, GCC's vectors and both forms of bit-field. Clang
// encodes a vector or a member pointer as nothing at all, so a type may be empty.
// Locking: none.
#pragma once

#include "base/compiler.h"

#include <limits.h>
#include <objc/encoding.h>

struct type_code {
  uint8_t size; ///< And alignment, of a scalar. 0 for any other code.
  bool is_integer;
  bool is_plain_qualifier; ///< It leaves a type's layout alone, as all but _Atomic do.
};

extern HIDDEN const struct type_code type_codes[UCHAR_MAX + 1];

enum { ENCODING_MAX_DEPTH = 512 };

struct type_shape {
  size_t size, alignment;
  bool has_unknown_size; ///< It holds a type such as _Float16, which Clang encodes as a space.
};

struct type_reader {
  const char *at;
  const char *error; ///< The first fault. Reading stops there.
  unsigned depth;
  char closer; ///< Of the structure or union being read, if its members have names.
};

/// A structure or union, as far as it has been laid out.
struct record {
  size_t bits, alignment;
  bool is_union, has_unknown_size;
};

struct member {
  const char *type;
  size_t offset, alignment;
};

/// The size of a type that is one character long; 0 for any other.
FAST_PATH size_t scalar_size(const char *type) {
  bool has_details = *type == _C_ID && (type[1] == '"' || type[1] == _C_UNDEF);
  return has_details ? 0 : type_codes[(unsigned char)*type].size;
}

struct type_shape read_type_slow(struct type_reader *reader);

FAST_PATH struct type_shape read_type(struct type_reader *reader) {
  size_t size = scalar_size(reader->at);
  if (!size || reader->error || reader->depth == ENCODING_MAX_DEPTH)
    return read_type_slow(reader);
  reader->at++;
  return (struct type_shape){.size = size, .alignment = size};
}

/// Steps from a record's opening bracket to its first member.
struct record read_record_start(struct type_reader *reader);

/// Reads the next member and adds it to the record. Returns false at the closing bracket.
bool read_member(struct type_reader *reader, struct record *record, struct member *member);

/// Passes the cause of the reader's fault in `encoding` to `complain`.
__attribute__((cold)) void complain_of_fault(const struct type_reader *reader, const char *encoding,
                                             void (*complain)(const char *format, ...));

static inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

static inline const char *skip_digits(const char *text) {
  while (is_digit(*text))
    text++;
  return text;
}

/// Steps over what may precede the digits of a frame offset.
static inline const char *skip_signs(const char *text) {
  while (*text == '+' || *text == '-')
    text++;
  return text;
}
