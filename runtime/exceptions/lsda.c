#include "exceptions/lsda.h"

#include "base/report.h"
#include "exceptions/cxx.h"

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

/// Each reader advances its cursor.
typedef const uint8_t *cursor;

#define READ(type, at)                                                                             \
  ({                                                                                               \
    type value_;                                                                                   \
    memcpy(&value_, *(at), sizeof value_);                                                         \
    *(at) += sizeof value_;                                                                        \
    value_;                                                                                        \
  })

static uintptr_t read_uleb(cursor *at) {
  uintptr_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint8_t byte = *(*at)++;
    value |= (uintptr_t)(byte & 0x7f) << (shift & 63);
    if (likely(byte < 0x80))
      return value;
  }
}

static intptr_t read_sleb(cursor *at) {
  cursor start = *at;
  uintptr_t value = read_uleb(at);
  ptrdiff_t bits = 7 * (*at - start);
  return (intptr_t)(bits < 64 && ((*at)[-1] & 0x40) ? value | UINTPTR_MAX << bits : value);
}

static uintptr_t read_number(cursor *at, uint8_t encoding) {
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

static const void *read_pointer(cursor *at, uint8_t encoding) {
  uintptr_t here = (uintptr_t)*at, value = read_number(at, encoding);
  if (value == 0)
    return NULL;
  if ((encoding & ENCODED_BASE_MASK) == ENCODED_FROM_HERE)
    value += here;
  else if (encoding & ENCODED_BASE_MASK)
    fatal("an exception table has the unknown pointer format %#x", encoding);
  return encoding & ENCODED_INDIRECT ? *(const void **)value : (const void *)value;
}

/// Types lie before `end`, numbered from 1 backwards.
struct type_table {
  cursor end;
  uint8_t encoding;
};

static const void *type_at(struct type_table types, intptr_t number) {
  int format = types.encoding & 7;
  intptr_t size = format == ENCODED_U16 ? 2 : format == ENCODED_U32 ? 4 : 8;
  cursor at = types.end - number * size;
  return read_pointer(&at, types.encoding);
}

static bool type_takes(const void *type, bool is_cxx, const struct payload *payload) {
  if (!payload->is_object)
    return false;
  const char *class_name = is_cxx ? cxx_type_class_name(type) : type;
  return class_name && exception_is_caught_by(class_name, payload->cls, payload->object);
}

static struct landing choose_action(cursor action, uintptr_t pad, struct type_table types,
                                    bool is_cxx, const struct payload *payload) {
  struct landing landing = {LANDING_NONE, pad, 0};
  for (;;) {
    intptr_t selector = read_sleb(&action);
    if (selector < 0)
      return (struct landing){LANDING_FORBIDDEN, pad, selector};
    if (selector == 0) {
      landing.kind = LANDING_CLEANUP;
    } else {
      const void *type = type_at(types, selector);
      if (!type || type_takes(type, is_cxx, payload))
        return (struct landing){type ? LANDING_CATCH_OBJECT : LANDING_CATCH_ALL, pad, selector};
    }
    cursor link = action;
    intptr_t distance = read_sleb(&link);
    if (distance == 0)
      return landing;
    action += distance;
  }
}

struct landing exception_find_landing(const struct call_site *call, const struct payload *payload) {
  cursor at = call->table;
  if (!at)
    return (struct landing){.kind = LANDING_NONE};
  uint8_t encoding = *at++;
  uintptr_t pads =
      encoding == ENCODED_OMITTED ? call->function : (uintptr_t)read_pointer(&at, encoding);
  struct type_table types = {.encoding = *at++};
  if (types.encoding != ENCODED_OMITTED) {
    size_t distance = read_uleb(&at);
    types.end = at + distance;
  }
  encoding = *at++;
  size_t length = read_uleb(&at);
  cursor actions = at + length;
  uintptr_t offset = call->address - call->function;
  while (at < actions) {
    uintptr_t start = read_number(&at, encoding);
    uintptr_t size = read_number(&at, encoding);
    uintptr_t pad = read_number(&at, encoding);
    size_t action = read_uleb(&at);
    if (offset < start)
      break;
    if (offset - start >= size)
      continue;
    if (pad == 0 || action == 0)
      return (struct landing){pad ? LANDING_CLEANUP : LANDING_NONE, pads + pad, 0};
    return choose_action(actions + action - 1, pads + pad, types, call->is_cxx, payload);
  }
  return (struct landing){.kind = LANDING_FORBIDDEN};
}
