// Reading and writing attribute strings, such as `T@"Name",C,N,V_name`. Each attribute is a name,
// either one character or a quoted word, and then a value up to the next comma.
#include "base/memory.h"
#include "reflection/encoding.h"
#include "reflection/property.h"

#include <string.h>

struct attribute {
  const char *name, *value;
  size_t name_length, value_length;
};

/// A C++ type may have commas of its own.
static const char *skip_type_if_well_formed(const char *text) {
  struct type_reader reader = {.at = text};
  read_type(&reader);
  return reader.error ? text : reader.at;
}

static bool next_attribute(const char **cursor, struct attribute *attribute) {
  const char *name = *cursor ? *cursor + strspn(*cursor, ",") : "";
  if (!*name)
    return false;
  const char *closing_quote = *name == '"' ? strchr(name + 1, '"') : NULL;
  const char *value = (closing_quote ? closing_quote : name) + 1;
  *cursor = strchrnul(*name == 'T' ? skip_type_if_well_formed(value) : value, ',');
  *attribute =
      (struct attribute){.name = closing_quote ? name + 1 : name,
                         .name_length = closing_quote ? (size_t)(closing_quote - name - 1) : 1,
                         .value = value,
                         .value_length = (size_t)(*cursor - value)};
  return true;
}

/// Copies text into zeroed space, and steps past it and its terminator.
static const char *store(char **space, const char *text, size_t length) {
  char *copy = memcpy(*space, text, length);
  *space += length + 1;
  return copy;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                      unsigned int *outCount) {
  const char *text = property_getAttributes(property);
  struct attribute each;
  unsigned count = 0;
  size_t text_size = 0;
  for (const char *cursor = text; next_attribute(&cursor, &each); count++)
    text_size += each.name_length + 1 + each.value_length + 1;
  if (outCount)
    *outCount = count;
  if (count == 0)
    return NULL;

  objc_property_attribute_t *list = allocate_zeroed(1, (count + 1) * sizeof *list + text_size);
  char *space = (char *)(list + count + 1);
  for (objc_property_attribute_t *next = list; next_attribute(&text, &each); next++) {
    next->name = store(&space, each.name, each.name_length);
    next->value = store(&space, each.value, each.value_length);
  }
  return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
  struct attribute each;
  for (const char *cursor = property_getAttributes(property);
       name && next_attribute(&cursor, &each);)
    if (strncmp(name, each.name, each.name_length) == 0 && name[each.name_length] == '\0')
      return memcpy(allocate_zeroed(each.value_length + 1, 1), each.value, each.value_length);
  return NULL;
}

size_t property_format_attributes(char *buffer, const objc_property_attribute_t *attributes,
                                  unsigned count) {
  size_t length = 0;
  for (unsigned i = 0; attributes && i < count; i++) {
    const char *name = attributes[i].name, *value = attributes[i].value;
    if (!name || !*name)
      continue;
    const char *quote = name[1] ? "\"" : "";
    const char *parts[] = {length ? "," : "", quote, name, quote, value ? value : ""};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
      if (buffer)
        stpcpy(buffer + length, parts[part]);
      length += strlen(parts[part]);
    }
  }
  return length;
}
