#include "harness.h"

#include "reflection/property.h"

const char *property_getAttributes(objc_property_t property) { return property->attributes; }

static void fuzz(const char *text) {
  struct objc_property property = {.attributes = text};
  unsigned count;
  objc_property_attribute_t *list = property_copyAttributeList(&property, &count);
  for (unsigned i = 0; i < count; i++) {
    char *value = property_copyAttributeValue(&property, list[i].name);
    REQUIRE(value && strstr(text, value) && (i > 0 || strcmp(value, list[i].value) == 0));
    free(value);
  }
  size_t length = property_format_attributes(NULL, list, count);
  char *written = calloc(length + 1, 1);
  property_format_attributes(written, list, count);
  REQUIRE(strlen(written) == length);
  free(written);
  free(list);
}
