// What an image passes to __objc_load: the bounds of its eight sections. Any entry may be all zero.
#pragma once

#include "abi/metadata.h"

struct class_alias {
  const char *name;
  Class *reference;
};

struct constant_string {
  Class isa;
  uint32_t flags, length, size, hash;
  const void *data;
};

#define SECTION_OF(type)                                                                           \
  struct {                                                                                         \
    typeof(type) *begin, *end;                                                                     \
  }

struct image_sections {
  uint64_t version;
  SECTION_OF(struct objc_selector) selectors;
  SECTION_OF(Class) classes;
  SECTION_OF(Class) class_references;
  SECTION_OF(struct objc_category) categories;
  SECTION_OF(struct objc_protocol) protocols;
  SECTION_OF(struct objc_protocol *) protocol_references;
  SECTION_OF(struct class_alias) aliases;
  SECTION_OF(struct constant_string) strings;
};

#define FOR_EACH_IN(entry, section)                                                                \
  for (auto entry = (section).begin + 0; entry < (section).end; entry++)

// NOLINTNEXTLINE(bugprone-reserved-identifier): Clang calls it from each image's constructor.
EXPORTED void __objc_load(struct image_sections *image);
