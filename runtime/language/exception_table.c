#include "language/exception_table.h"

#include "language/exception_cxx.h"
#include "language/exception_dwarf.h"

/// Types lie before `end`, numbered from 1 backwards.
struct type_table {
  cursor end;
  uint8_t encoding;
};

static const void *type_at(struct type_table types, intptr_t number) {
  int format = types.encoding & 7;
  intptr_t size = format == ENCODED_U16 ? 2 : format == ENCODED_U32 ? 4 : 8;
  cursor at = types.end - number * size;
  return read_pointer(&at, types.encoding);
}

static bool type_takes(const void *type, bool is_cxx, const struct quarry *quarry) {
  if (!quarry->is_object)
    return false;
  const char *class_name = is_cxx ? cxx_type_class_name(type) : type;
  return class_name && exception_is_caught_by(class_name, quarry->cls, quarry->object);
}

static struct landing choose_action(cursor action, uintptr_t pad, struct type_table types,
                                    bool is_cxx, const struct quarry *quarry) {
  struct landing landing = {LANDING_NONE, pad, 0};
  for (;;) {
    intptr_t selector = read_sleb(&action);
    if (selector < 0)
      return (struct landing){LANDING_FORBIDDEN, pad, selector};
    if (selector == 0) {
      landing.kind = LANDING_CLEANUP;
    } else {
      const void *type = type_at(types, selector);
      if (!type || type_takes(type, is_cxx, quarry))
        return (struct landing){type ? LANDING_CATCH_OBJECT : LANDING_CATCH_ALL, pad, selector};
    }
    cursor link = action;
    intptr_t distance = read_sleb(&link);
    if (distance == 0)
      return landing;
    action += distance;
  }
}

struct landing exception_find_landing(const struct guarded_call *call,
                                      const struct quarry *quarry) {
  cursor at = call->table;
  if (!at)
    return (struct landing){.kind = LANDING_NONE};
  uint8_t encoding = *at++;
  uintptr_t pads =
      encoding == ENCODED_OMITTED ? call->function : (uintptr_t)read_pointer(&at, encoding);
  struct type_table types = {.encoding = *at++};
  if (types.encoding != ENCODED_OMITTED) {
    size_t distance = read_uleb(&at);
    types.end = at + distance;
  }
  encoding = *at++;
  size_t length = read_uleb(&at);
  cursor actions = at + length;
  uintptr_t offset = call->address - call->function;
  while (at < actions) {
    uintptr_t start = read_number(&at, encoding);
    uintptr_t size = read_number(&at, encoding);
    uintptr_t pad = read_number(&at, encoding);
    size_t action = read_uleb(&at);
    if (offset < start)
      break;
    if (offset - start >= size)
      continue;
    if (pad == 0 || action == 0)
      return (struct landing){pad ? LANDING_CLEANUP : LANDING_NONE, pads + pad, 0};
    return choose_action(actions + action - 1, pads + pad, types, call->is_cxx, quarry);
  }
  return (struct landing){.kind = LANDING_FORBIDDEN};
}
