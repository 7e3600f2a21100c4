#include "root/unicode.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, FIRST_PAIRED = 0x10000, LAST = 0x10ffff };

// By the number of continuation bytes.
static const uint32_t FIRST_CODE_POINT[] = {0, 0x80, 0x800, FIRST_PAIRED};
static const uint8_t LEAD_MARK[] = {0, 0xc0, 0xe0, 0xf0};

static bool is_character(uint32_t code_point) {
  return code_point <= LAST && (code_point & ~0x7ffU) != HIGH_SURROGATE;
}

int32_t utf8_read(const char **at, const char *end) {
  uint8_t lead = *(*at)++;
  if (lead < 0x80)
    return lead;
  int following = (lead >= LEAD_MARK[1]) + (lead >= LEAD_MARK[2]) + (lead >= LEAD_MARK[3]);
  if (following == 0 || following > end - *at)
    return NOT_UTF8;
  uint32_t code_point = lead - LEAD_MARK[following];
  for (int i = 0; i < following; i++) {
    if (((*at)[i] & 0xc0) != 0x80)
      return NOT_UTF8;
    code_point = code_point << 6 | ((*at)[i] & 0x3f);
  }
  if (code_point < FIRST_CODE_POINT[following] || !is_character(code_point))
    return NOT_UTF8;
  *at += following;
  return (int32_t)code_point;
}

void utf8_write(FILE *out, uint32_t code_point) {
  if (!is_character(code_point))
    code_point = REPLACEMENT_CHARACTER;
  int following = 3;
  while (code_point < FIRST_CODE_POINT[following])
    following--;
  putc_unlocked((int)(LEAD_MARK[following] | code_point >> 6 * following), out);
  while (following-- > 0)
    putc_unlocked((int)(0x80 | (code_point >> 6 * following & 0x3f)), out);
}

void utf8_write_units(FILE *out, const uint16_t *units, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t code_point = units[i];
    if ((code_point & ~0x3ffU) == HIGH_SURROGATE && i + 1 < count &&
        (units[i + 1] & ~0x3ffU) == LOW_SURROGATE)
      code_point = FIRST_PAIRED + ((code_point & 0x3ff) << 10 | (units[++i] & 0x3ff));
    utf8_write(out, code_point);
  }
}

size_t utf16_store(uint16_t *units, uint32_t code_point) {
  if (code_point < FIRST_PAIRED) {
    units[0] = code_point;
    return 1;
  }
  units[0] = HIGH_SURROGATE | (code_point - FIRST_PAIRED) >> 10;
  units[1] = LOW_SURROGATE | (code_point & 0x3ff);
  return 2;
}
