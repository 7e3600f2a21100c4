// A malformed, absurdly nested or overflowing encoding aborts with a message that names the cause.
//
// RUN: %cc %s -o %t && %run %t
#include "check.h"
#include <objc/encoding.h>

static const char *repeated(const char *text, size_t times) {
  static char buffer[1 << 20];
  char *end = buffer;
  while (times--)
    end = stpcpy(end, text);
  stpcpy(end, "i");
  return buffer;
}

int main(void) {
  static const char *const faults[][2] = {
      {"{Open=ii", "\"{Open=ii\" at character 8: a structure is not closed"},
      {"(Open", "a union is not closed"},
      {"{Crossed=i)", "a member has no type"},
      {"[4i", "an array is not closed"},
      {"[i]", "a number is missing"},
      {"{Bits=b}", "a number is missing"},
      {"@\"Name", "a quoted name is not closed"},
      {"@?<v@?", "a block's types are not closed"},
      {"{Odd=i$}", "at character 6: no type has this code"},
      {"}", "no type starts here"},
      {"![16,3f]", "power of two"},
      {"[99999999999999999999999c]", "its size overflows"},
      {"[4294967296[4294967296c]]", "its size overflows"},
      {"{Sum=[72057594037927936c][72057594037927936c]}", "its size overflows"},
      {"{Half= }", "has no size"},
      {NULL, "is NULL"},
  };
  for (size_t i = 0; i < COUNT_OF(faults); i++)
    CHECK_ABORTS(faults[i][1], objc_sizeof_type(faults[i][0]));

  static const char *const openers[] = {"^", "[1", "{a=", "(a=", "j", "A", "@?<"};
  for (size_t i = 0; i < COUNT_OF(openers); i++)
    CHECK_ABORTS("nested more than 512 deep", objc_skip_typespec(repeated(openers[i], 100000)));
  CHECK_EQ(objc_sizeof_type(repeated("^", 500)), sizeof(void *));

  struct objc_struct_layout layout;
  CHECK_ABORTS("not a structure", objc_layout_structure("i", &layout));
  CHECK_ABORTS("too large", objc_layout_structure("{Big=[5000000000c]i}", &layout));
  return 0;
}
