#include "language/exception_frame.h"

#include "language/exception_dwarf.h"

struct entry_bases {
  void *text, *data, *function;
};

// Both unwinders export this, but not every <unwind.h> declares it.
EXPORTED cursor find_frame_entry(uintptr_t address,
                                 struct entry_bases *bases) __asm__("_Unwind_Find_FDE");

enum frame_instruction {
  CFA_NOP = 0x00,
  CFA_ADVANCE_1 = 0x02,
  CFA_ADVANCE_2 = 0x03,
  CFA_ADVANCE_4 = 0x04,
  CFA_OFFSET_EXTENDED = 0x05,
  CFA_RESTORE_EXTENDED = 0x06,
  CFA_REMEMBER_STATE = 0x0a,
  CFA_RESTORE_STATE = 0x0b,
  CFA_DEFINE = 0x0c,
  CFA_DEFINE_REGISTER = 0x0d,
  CFA_DEFINE_OFFSET = 0x0e,
  CFA_ARGUMENTS_SIZE = 0x2e,
  // These three hold their first operand in the low six bits.
  CFA_ADVANCE = 0x40,
  CFA_OFFSET = 0x80,
  CFA_RESTORE = 0xc0,
  CFA_OPERAND_MASK = 0x3f,
};

/// What many functions share: a DWARF "common information entry".
struct common_entry {
  cursor instructions, end;
  uintptr_t code_unit;
  intptr_t data_unit;
  const void *personality;
  uint8_t address_encoding, table_encoding;
};

struct interpreter {
  struct frame *frame;
  const struct common_entry *common;
  uintptr_t location, target;
  uint64_t saved_at_entry;
  bool has_remembered;
  struct frame_rules remembered;
};

static bool read_common_entry(struct common_entry *common, cursor at) {
  uint32_t length = READ(uint32_t, &at);
  *common = (struct common_entry){.end = at + length, .table_encoding = ENCODED_OMITTED};
  at += sizeof(uint32_t);
  uint8_t version = *at++;
  cursor letter = at;
  if (length == UINT32_MAX || (version != 1 && version != 3) || *letter != 'z')
    return false;
  while (*at++) {
  }
  common->code_unit = read_uleb(&at);
  common->data_unit = read_sleb(&at);
  if (*at++ != REGISTER_RETURN)
    return false;
  size_t extras = read_uleb(&at);
  common->instructions = at + extras;
  while (*++letter) {
    uint8_t encoding = *at++;
    if (*letter == 'R')
      common->address_encoding = encoding;
    else if (*letter == 'L')
      common->table_encoding = encoding;
    else if (*letter == 'P')
      common->personality = read_pointer(&at, encoding);
    else // A signal frame, for one.
      return false;
  }
  return true;
}

// REGISTER_COUNT or more for a register that is not followed.
static uintptr_t register_index(uintptr_t number) {
  if (number < REGISTER_COUNT)
    return number < 32 ? number : REGISTER_COUNT;
  return number >= FIRST_SAVED_VECTOR ? number - FIRST_SAVED_VECTOR + 32 : REGISTER_COUNT;
}

FAST_PATH bool note_saved(struct interpreter *state, uintptr_t number, cursor *at) {
  uintptr_t index = register_index(number);
  if (index >= REGISTER_COUNT || index == REGISTER_STACK)
    return false;
  state->frame->rules.saved |= UINT64_C(1) << index;
  state->frame->rules.offsets[index] =
      (int32_t)((intptr_t)read_uleb(at) * state->common->data_unit);
  return true;
}

FAST_PATH bool note_restored(struct interpreter *state, uintptr_t number) {
  uintptr_t index = register_index(number);
  if (index >= REGISTER_COUNT || (state->saved_at_entry >> index & 1))
    return false;
  state->frame->rules.saved &= ~(UINT64_C(1) << index);
  return true;
}

FAST_PATH bool advance(struct interpreter *state, uintptr_t units) {
  state->location += units * state->common->code_unit;
  return true;
}

FAST_PATH bool execute(struct interpreter *state, cursor *at) {
  struct frame_rules *rules = &state->frame->rules;
  uint8_t instruction = *(*at)++, operand = instruction & CFA_OPERAND_MASK;
  switch (instruction > CFA_OPERAND_MASK ? instruction - operand : instruction) {
  case CFA_NOP:
    return true;
  case CFA_ADVANCE:
    return advance(state, operand);
  case CFA_ADVANCE_1:
    return advance(state, READ(uint8_t, at));
  case CFA_ADVANCE_2:
    return advance(state, READ(uint16_t, at));
  case CFA_ADVANCE_4:
    return advance(state, READ(uint32_t, at));
  case CFA_OFFSET:
    return note_saved(state, operand, at);
  case CFA_OFFSET_EXTENDED:
    return note_saved(state, read_uleb(at), at);
  case CFA_RESTORE:
    return note_restored(state, operand);
  case CFA_RESTORE_EXTENDED:
    return note_restored(state, read_uleb(at));
  case CFA_DEFINE:
    rules->base_register = read_uleb(at);
    rules->base_offset = (intptr_t)read_uleb(at);
    return true;
  case CFA_DEFINE_REGISTER:
    rules->base_register = read_uleb(at);
    return true;
  case CFA_DEFINE_OFFSET:
    rules->base_offset = (intptr_t)read_uleb(at);
    return true;
  case CFA_ARGUMENTS_SIZE:
    state->frame->pushed_arguments = read_uleb(at);
    return true;
  case CFA_REMEMBER_STATE: // Compilers go one deep.
    state->remembered = *rules;
    state->has_remembered = !state->has_remembered;
    return state->has_remembered;
  case CFA_RESTORE_STATE:
    if (!state->has_remembered)
      return false;
    *rules = state->remembered;
    state->has_remembered = false;
    return true;
  default:
    return false;
  }
}

static bool run(struct interpreter *state, cursor at, cursor end) {
  while (at < end && state->location <= state->target)
    if (!execute(state, &at))
      return false;
  return true;
}

bool frame_describe(struct frame *frame, uintptr_t address) {
  struct entry_bases bases;
  cursor at = find_frame_entry(address, &bases);
  if (!at)
    return false;
  uint32_t length = READ(uint32_t, &at);
  cursor end = at + length, link = at;
  struct common_entry common;
  if (length == UINT32_MAX || !read_common_entry(&common, link - READ(uint32_t, &at)))
    return false;
  read_number(&at, common.address_encoding); // The function's address and size.
  read_number(&at, common.address_encoding);
  size_t extras = read_uleb(&at);
  cursor instructions = at + extras;

  frame->function = (uintptr_t)bases.function;
  frame->personality = common.personality;
  frame->exception_table =
      common.table_encoding == ENCODED_OMITTED ? NULL : read_pointer(&at, common.table_encoding);
  frame->pushed_arguments = 0;
  frame->rules.saved = 0;
  frame->rules.base_register = REGISTER_COUNT;

  struct interpreter state; // Not zeroed: `remembered` is large, and seldom used.
  state.frame = frame;
  state.common = &common;
  state.location = frame->function;
  state.target = address;
  state.saved_at_entry = 0;
  state.has_remembered = false;
  if (!run(&state, common.instructions, common.end))
    return false;
  state.saved_at_entry = frame->rules.saved;
  return run(&state, instructions, end) &&
         register_index(frame->rules.base_register) < REGISTER_COUNT &&
         (frame->rules.saved >> REGISTER_RETURN & 1);
}

void frame_leave(const struct frame *frame, struct registers *registers) {
  const struct frame_rules *rules = &frame->rules;
  uintptr_t base = registers->values[rules->base_register] + rules->base_offset;
  for (uint64_t saved = rules->saved; saved; saved &= saved - 1) {
    int index = __builtin_ctzll(saved);
    registers->values[index] = *(const uintptr_t *)(base + rules->offsets[index]);
  }
  registers->values[REGISTER_STACK] = base;
}
