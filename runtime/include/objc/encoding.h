// Reading type encodings, such as @encode's. A malformed one aborts with a message.
#ifndef OBJCFAST_ENCODING_H
#define OBJCFAST_ENCODING_H

#include <objc/runtime.h>

/// The bits of objc_get_type_qualifiers.
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/// The qualifiers that `type` starts with.
OBJC_EXPORT unsigned objc_get_type_qualifiers(const char *type);
/// The text after those qualifiers.
OBJC_EXPORT const char *objc_skip_type_qualifiers(const char *type);
/// The text after the first type.
OBJC_EXPORT const char *objc_skip_typespec(const char *type);
/// The text after the first type and its offset, in a method's types.
OBJC_EXPORT const char *objc_skip_argspec(const char *type);

/// `sizeof` and `_Alignof` for the first type.
OBJC_EXPORT size_t objc_sizeof_type(const char *type);
OBJC_EXPORT size_t objc_alignof_type(const char *type);
/// The size, rounded up to the type's alignment.
OBJC_EXPORT size_t objc_aligned_size(const char *type);
/// The size, rounded up to that of a pointer.
OBJC_EXPORT size_t objc_promoted_size(const char *type);

/// The state of a walk over a structure's members. Its fields are the runtime's.
struct objc_struct_layout {
  const char *original_type;
  const char *type;
  const char *prev_type;
  unsigned int record_size;
  unsigned int record_align;
};

/// Starts a walk, before the first member.
OBJC_EXPORT void objc_layout_structure(const char *type, struct objc_struct_layout *layout);
/// Steps to the next member, or returns NO after the last.
OBJC_EXPORT BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
/// Describes the current member through those pointers that are not NULL.
OBJC_EXPORT void objc_layout_structure_get_info(struct objc_struct_layout *layout,
                                                unsigned int *outOffset, unsigned int *outAlignment,
                                                const char **outType);

#endif
