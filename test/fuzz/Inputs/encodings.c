#include "harness.h"

#include <objc/encoding.h>

const char *method_getTypeEncoding(Method method) { return method->types; }

static void fuzz_as_method(const char *text) {
  struct objc_method method = {.types = text};
  unsigned count = method_getNumberOfArguments(&method);
  REQUIRE(count <= strlen(text) && !method_copyArgumentType(&method, count));
  char *last = method_copyArgumentType(&method, count - 1);
  REQUIRE(count == 0 || strstr(text, last));
  free(last);
}

static void fuzz_as_type(const char *text) {
  const char *end = objc_skip_argspec(text);
  REQUIRE(end <= text + strlen(text) && (end > text || !*text));
  size_t size = objc_sizeof_type(text), alignment = objc_alignof_type(text);
  REQUIRE(__builtin_popcountl(alignment) == 1);

  struct objc_struct_layout layout;
  objc_layout_structure(text, &layout);
  while (objc_layout_structure_next_member(&layout)) {
    unsigned offset, member_alignment;
    const char *type;
    objc_layout_structure_get_info(&layout, &offset, &member_alignment, &type);
    REQUIRE(offset <= size && member_alignment <= alignment && type > text && type < end);
  }
}

static void fuzz(const char *text) {
  if (*text == 'M')
    fuzz_as_method(text + 1);
  else
    fuzz_as_type(text);
}
