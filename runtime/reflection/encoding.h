// The one parser of type encodings: where a type ends, and its size and alignment.
//
// It reads Clang's plain and extended forms, GCC's vectors and both forms of bit-field. Clang
// encodes a vector or a member pointer as nothing at all, so a type may be empty.
// Locking: none.
#pragma once

#include "base/compiler.h"

/// The qualifiers that leave a type's layout alone: all but _Atomic.
#define PLAIN_QUALIFIERS "rnNoORV|"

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

struct type_shape read_type(struct type_reader *reader);

/// Steps from a record's opening bracket to its first member.
struct record read_record_start(struct type_reader *reader);

/// Reads the next member and adds it to the record. Returns false at the closing bracket.
bool read_member(struct type_reader *reader, struct record *record, struct member *member);

/// If the reader has met a fault in `encoding`, passes the cause to `complain` and returns false.
bool check_well_formed(const struct type_reader *reader, const char *encoding,
                       void (*complain)(const char *format, ...));

static inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
