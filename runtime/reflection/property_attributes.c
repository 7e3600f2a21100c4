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
FAST_PATH const char *skip_type_if_well_formed(const char *text) {
  struct type_reader reader = {.at = text};
  read_type(&reader);
  return reader.error ? text : reader.at;
}

FAST_PATH bool next_attribute(const char **cursor, struct attribute *attribute) {
  const char *name = *cursor ? *cursor : "";
  while (*name == ',')
    name++;
  if (!*name)
    return false;
  const char *closing_quote = *name == '"' ? strchr(name + 1, '"') : NULL;
  const char *value = (closing_quote ? closing_quote : name) + 1;
  const char *end = *name == 'T' ? skip_type_if_well_formed(value) : value;
  while (*end && *end != ',')
    end++;
  *cursor = end;
  *attribute =
      (struct attribute){.name = closing_quote ? name + 1 : name,
                         .name_length = closing_quote ? (size_t)(closing_quote - name - 1) : 1,
                         .value = value,
                         .value_length = (size_t)(*cursor - value)};
  return true;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                      unsigned int *outCount) {
  const char *text = property_getAttributes(property);
  struct attribute each;
  unsigned count = 0;
  for (const char *cursor = text; next_attribute(&cursor, &each);)
    count++;
  if (outCount)
    *outCount = count;
  if (count == 0)
    return NULL;

  // The values stay where they are in a copy of the string, which the names then follow.
  size_t text_size = strlen(text) + 1;
  objc_property_attribute_t *list = allocate((count + 1) * sizeof *list + 2 * text_size);
  char *values = memcpy(list + count + 1, text, text_size), *names = values + text_size;
  objc_property_attribute_t *next = list;
  for (const char *cursor = text; next_attribute(&cursor, &each); next++) {
    *next = (objc_property_attribute_t){names, values + (each.value - text)};
    values[cursor - text] = '\0';
    if (likely(each.name_length == 1))
      *names = *each.name;
    else
      memcpy(names, each.name, each.name_length);
    names += each.name_length;
    *names++ = '\0';
  }
  *next = (objc_property_attribute_t){0};
  return list;
}

FAST_PATH bool is_named(const struct attribute *attribute, const char *name) {
  for (size_t i = 0; i < attribute->name_length; i++)
    if (name[i] != attribute->name[i])
      return false;
  return name[attribute->name_length] == '\0';
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
  struct attribute each;
  for (const char *cursor = property_getAttributes(property);
       name && next_attribute(&cursor, &each);)
    if (is_named(&each, name))
      return copy_substring(each.value, each.value_length);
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
