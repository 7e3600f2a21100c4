// Hands the formatter arguments of whatever types it asks for. The input's first byte seeds them.
#include "root/format.h"
#include "root/text.h"
#include "root/unicode.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())

struct supply {
  unsigned turn;
  size_t read;
};

// Terminated text as bytes, as UTF-16 and as UTF-32, and valid as none of them.
static const uint32_t TEXT[] = {0xd83dc3a9, 0xdc00d83d, 0x1f600, 0xd800, 0};

static void read_argument(struct argument *argument, void *context) {
  static const int INTEGERS[] = {0, 1, -1, 7, -40, 300, 0xd800, INT_MIN, INT_MAX};
  static const double REALS[] = {0, -1.5, 1e300, 5e-324, INFINITY, NAN};
  struct supply *supply = context;
  unsigned turn = supply->turn += 7;
  supply->read++;
  REQUIRE(argument->type != ARGUMENT_UNUSED);
  if (argument->type == ARGUMENT_POINTER)
    argument->pointer = turn % 3 ? TEXT : NULL;
  else if (argument->type == ARGUMENT_INT || argument->type == ARGUMENT_LONG)
    argument->integer = INTEGERS[turn % (sizeof INTEGERS / sizeof *INTEGERS)];
  else
    argument->real = REALS[turn % (sizeof REALS / sizeof *REALS)];
}

static const char *describe(const void *object) { return object; }

static void check_utf8_round_trip(const char *at, const char *end) {
  SCOPED_TEXT(expected);
  SCOPED_TEXT(written);
  while (at < end) {
    const char *start = at;
    int32_t code_point = utf8_read(&at, end);
    if (code_point == NOT_UTF8)
      continue;
    fwrite(start, 1, at - start, expected.stream);
    uint16_t units[2];
    utf8_write_units(written.stream, units, utf16_store(units, code_point));
  }
  text_finish(&expected);
  text_finish(&written);
  REQUIRE(written.size == expected.size &&
          memcmp(written.bytes, expected.bytes, written.size) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0)
    return 0;
  check_utf8_round_trip((const char *)data, (const char *)data + size);
  FREED_ON_EXIT char *format = strndup((const char *)data + 1, size - 1);
  struct supply supply = {.turn = data[0]};
  SCOPED_TEXT(out);
  format_write(out.stream, format, &(struct argument_source){read_argument, describe, &supply});
  text_finish(&out);
  REQUIRE(supply.read <= strlen(format));
  REQUIRE(strchr(format, '%') || (supply.read == 0 && strcmp(out.bytes, format) == 0));
  return 0;
}
