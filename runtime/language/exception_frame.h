// Steps from one stack frame to its caller, by the call frame information in .eh_frame.
//
// It knows the rules that compilers write for ordinary functions, and declines all others.
#pragma once

#include "base/compiler.h"

// Registers by DWARF number. The assembly lays them out likewise.
#ifdef __x86_64__
enum { REGISTER_STACK = 7, REGISTER_RETURN = 16, REGISTER_COUNT = 17, FIRST_SAVED_VECTOR = 17 };
#else
// d8 to d15, which are numbers 72 to 79, follow the 32 general registers.
enum { REGISTER_STACK = 31, REGISTER_RETURN = 30, REGISTER_COUNT = 40, FIRST_SAVED_VECTOR = 72 };
#endif

/// A function that is in the middle of a call. Only the registers that a call preserves are set.
struct registers {
  uintptr_t values[REGISTER_COUNT];
};

/// Where a function keeps its caller's registers, at one address.
struct frame_rules {
  uint64_t saved; ///< One bit for each register that has an offset.
  uintptr_t base_register;
  intptr_t base_offset; ///< From that register to the caller's stack pointer.
  int32_t offsets[REGISTER_COUNT];
};

struct frame {
  uintptr_t function;
  const void *personality;
  const uint8_t *exception_table;
  size_t pushed_arguments; ///< Bytes that a landing pad expects to have been popped.
  struct frame_rules rules;
};

/// Describes the function that `address` is in. False if that takes the system's unwinder.
bool frame_describe(struct frame *frame, uintptr_t address);

/// Turns the frame's registers into its caller's.
void frame_leave(const struct frame *frame, struct registers *registers);
