// The functions of <objc/encoding.h>.
#include "base/report.h"
#include "reflection/encoding.h"

#include <limits.h>
#include <objc/encoding.h>
#include <string.h>

static SLOW_PATH struct type_shape read_first_type(const char *encoding, const char **end) {
  if (!encoding)
    fatal("a type encoding is NULL");
  struct type_reader reader = {.at = encoding};
  // Callers that walk a structure themselves arrive here at a member's name.
  if (*encoding == '"') {
    const char *name_end = strchr(encoding + 1, '"');
    if (name_end)
      reader = (struct type_reader){.at = name_end + 1, .closer = _C_STRUCT_E};
  }
  struct type_shape shape = read_type(&reader);
  // Returning in place would leave a caller's loop spinning.
  if (!reader.error && reader.at == encoding && *encoding && !is_digit(*encoding))
    reader.error = "no type starts here";
  // Any answer would be a wrong size or a wrong place.
  if (reader.error)
    complain_of_fault(&reader, encoding, fatal);
  *end = reader.at;
  return shape;
}

static void require_known_size(bool has_unknown_size, const char *encoding) {
  if (has_unknown_size)
    fatal("type encoding \"%.80s\" has no size: Clang encodes _Float16 and its kin as a space",
          encoding);
}

FAST_PATH struct type_shape shape_of(const char *type) {
  size_t size = type ? scalar_size(type) : 0;
  if (size)
    return (struct type_shape){.size = size, .alignment = size};
  const char *end;
  struct type_shape shape = read_first_type(type, &end);
  require_known_size(shape.has_unknown_size, type);
  return shape;
}

size_t objc_sizeof_type(const char *type) { return shape_of(type).size; }

size_t objc_alignof_type(const char *type) { return shape_of(type).alignment; }

size_t objc_aligned_size(const char *type) {
  struct type_shape shape = shape_of(type);
  return align_up(shape.size, shape.alignment);
}

size_t objc_promoted_size(const char *type) {
  return align_up(shape_of(type).size, sizeof(void *));
}

const char *objc_skip_type_qualifiers(const char *type) {
  while (type_codes[(unsigned char)*type].is_plain_qualifier || *type == _C_ATOMIC)
    type++;
  return type;
}

unsigned objc_get_type_qualifiers(const char *type) {
  static const unsigned char flags[UCHAR_MAX + 1] = {
      [_C_CONST] = _F_CONST,   [_C_IN] = _F_IN,         [_C_OUT] = _F_OUT,
      [_C_INOUT] = _F_INOUT,   [_C_BYCOPY] = _F_BYCOPY, [_C_BYREF] = _F_BYREF,
      [_C_ONEWAY] = _F_ONEWAY, ['|'] = _F_GCINVISIBLE};
  unsigned found = 0;
  for (const char *end = objc_skip_type_qualifiers(type); type < end; type++)
    found |= flags[(unsigned char)*type];
  return found;
}

const char *objc_skip_typespec(const char *type) {
  if (type && scalar_size(type))
    return type + 1;
  const char *end;
  read_first_type(type, &end);
  return end;
}

const char *objc_skip_argspec(const char *type) {
  return skip_digits(skip_signs(objc_skip_typespec(type)));
}

// A walk keeps the current member in `prev_type`, and in `record_size` and `record_align` the
// record as it was before that member, so that placing the member again describes it.

void objc_layout_structure(const char *type, struct objc_struct_layout *layout) {
  struct type_reader reader = {.at = objc_skip_type_qualifiers(type)};
  if (*reader.at != _C_STRUCT_B && *reader.at != _C_UNION_B)
    fatal("type encoding \"%.80s\" is not a structure or a union", type);
  if (objc_sizeof_type(type) > UINT_MAX / 8)
    fatal("type encoding \"%.80s\" is too large for struct objc_struct_layout", type);
  const char *opener = reader.at;
  read_record_start(&reader);
  *layout =
      (struct objc_struct_layout){.original_type = opener, .type = reader.at, .record_align = 1};
}

static struct record record_before_current_member(const struct objc_struct_layout *layout) {
  return (struct record){.bits = layout->record_size,
                         .alignment = layout->record_align,
                         .is_union = *layout->original_type == _C_UNION_B};
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout) {
  struct record record = record_before_current_member(layout);
  struct type_reader reader = {.at = layout->prev_type ? layout->prev_type : layout->type};
  struct member member;
  if (layout->prev_type)
    read_member(&reader, &record, &member);
  layout->record_size = (unsigned)record.bits;
  layout->record_align = (unsigned)record.alignment;
  layout->prev_type = reader.at;
  BOOL found = read_member(&reader, &record, &member);
  layout->type = reader.at;
  return found;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned int *outOffset,
                                    unsigned int *outAlignment, const char **outType) {
  struct record record = record_before_current_member(layout);
  struct type_reader reader = {.at = layout->prev_type};
  struct member member;
  if (!reader.at || !read_member(&reader, &record, &member))
    fatal("objc_layout_structure_get_info: the walk is not at a member");
  if (outOffset)
    *outOffset = (unsigned)member.offset;
  if (outAlignment)
    *outAlignment = (unsigned)member.alignment;
  if (outType)
    *outType = member.type;
}
