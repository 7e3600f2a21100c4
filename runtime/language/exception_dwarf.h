// Readers for the numbers and pointers in unwind tables. Each advances its cursor.
#pragma once

#include "base/compiler.h"
#include "base/report.h"

#include <string.h>

enum pointer_encoding {
  ENCODED_WORD = 0x00,
  ENCODED_ULEB = 0x01,
  ENCODED_U16 = 0x02,
  ENCODED_U32 = 0x03,
  ENCODED_U64 = 0x04,
  ENCODED_SLEB = 0x09,
  ENCODED_S16 = 0x0a,
  ENCODED_S32 = 0x0b,
  ENCODED_S64 = 0x0c,
  ENCODED_FORMAT_MASK = 0x0f,
  ENCODED_FROM_HERE = 0x10,
  ENCODED_BASE_MASK = 0x70,
  ENCODED_INDIRECT = 0x80,
  ENCODED_OMITTED = 0xff,
};

typedef const uint8_t *cursor;

#define READ(type, at)                                                                             \
  ({                                                                                               \
    type value_;                                                                                   \
    memcpy(&value_, *(at), sizeof value_);                                                         \
    *(at) += sizeof value_;                                                                        \
    value_;                                                                                        \
  })

FAST_PATH uintptr_t read_uleb(cursor *at) {
  uintptr_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint8_t byte = *(*at)++;
    value |= (uintptr_t)(byte & 0x7f) << (shift & 63);
    if (likely(byte < 0x80))
      return value;
  }
}

FAST_PATH intptr_t read_sleb(cursor *at) {
  cursor start = *at;
  uintptr_t value = read_uleb(at);
  ptrdiff_t bits = 7 * (*at - start);
  return (intptr_t)(bits < 64 && ((*at)[-1] & 0x40) ? value | UINTPTR_MAX << bits : value);
}

FAST_PATH uintptr_t read_number(cursor *at, uint8_t encoding) {
  switch (encoding & ENCODED_FORMAT_MASK) {
  case ENCODED_ULEB:
    return read_uleb(at);
  case ENCODED_SLEB:
    return read_sleb(at);
  case ENCODED_U16:
    return READ(uint16_t, at);
  case ENCODED_S16:
    return READ(int16_t, at);
  case ENCODED_U32:
    return READ(uint32_t, at);
  case ENCODED_S32:
    return READ(int32_t, at);
  case ENCODED_WORD:
  case ENCODED_U64:
  case ENCODED_S64:
    return READ(uint64_t, at);
  default:
    fatal("an exception table has the unknown number format %#x", encoding);
  }
}

static inline const void *read_pointer(cursor *at, uint8_t encoding) {
  uintptr_t here = (uintptr_t)*at, value = read_number(at, encoding);
  if (value == 0)
    return NULL;
  if ((encoding & ENCODED_BASE_MASK) == ENCODED_FROM_HERE)
    value += here;
  else if (encoding & ENCODED_BASE_MASK)
    fatal("an exception table has the unknown pointer format %#x", encoding);
  return encoding & ENCODED_INDIRECT ? *(const void **)value : (const void *)value;
}
